import pLimit from 'p-limit';
import { z } from 'zod';
import { countBy, sum } from '../../collections';
import { LAYOUT } from '../../folder/layout';
import { checkedPath } from '../../folder/paths';
import type { Folder } from '../../folder/folder';
import { everyFileUnder } from '../../folder/walk';
import { datedClaims } from '../../store/dated-claims';
import { localGraph, wikiGraph } from '../../store/graph';
import { claimsAt } from '../../store/queries';
import { recentActivity } from '../../store/recent-activity';
import { foldCase } from '../../text/words';
import { claimDescriber } from '../../trust/describe';
import { operation } from '../operation';

const NEIGHBOURS = 24;
const PARALLEL_READS = 16;

export const graph = operation({
  description: "Get the pages and the links between them: all, or one page's neighbours.",
  schema: z.object({ around: z.string().optional() }),
  run: ({ around }, { session: { wiki } }) =>
    around === undefined ? wikiGraph(wiki.db) : localGraph(wiki.db, checkedPath(around), NEIGHBOURS),
});

export const timeline = operation({
  description: 'List the claims that state a date, earliest first, with a count for each year.',
  schema: z.object({
    containing: z.string().default(''),
    fromYear: z.int().default(0),
    limit: z.int().positive().default(200),
  }),
  run({ containing, fromYear, limit }, { session }) {
    const { db } = session.wiki;
    const wanted = foldCase(containing.trim());
    const dated = datedClaims(db).filter(
      ({ text, pageTitle }) => !wanted || foldCase(`${pageTitle} ${text}`).includes(wanted),
    );
    const yearOf = ({ date }: { date: string }): number => Number(date.slice(0, 4));
    const later = dated.filter((claim) => yearOf(claim) >= fromYear);
    const shown = later.slice(0, limit);
    const stored = claimsAt(
      db,
      shown.map(({ row }) => row),
    );
    const byRow = new Map(stored.map((claim) => [claim.row, claim]));
    const describe = claimDescriber(db, session.wiki.now());
    return {
      claims: shown.map(({ row, date, pageTitle }) => ({ ...describe(byRow.get(row)!), date, pageTitle })),
      more: later.length - shown.length,
      years: [...countBy(dated, yearOf)].map(([year, count]) => ({ year, count })),
    };
  },
});

export const recent_activity = operation({
  description: "Sum up the last 30 days' edits and model costs by day, and list the pages that changed last.",
  schema: z.object({}),
  run: (_args, { session: { wiki } }) => recentActivity(wiki.db, wiki.now()),
});

async function bytesUnder(folder: Folder, directory: string): Promise<number> {
  const sizes = await pLimit(PARALLEL_READS).map(
    await everyFileUnder(folder, directory),
    async ({ read }) => (await read())?.size ?? 0,
  );
  return sum(sizes, Number);
}

export const storage_use = operation({
  description: "Measure the parts of the wiki's folder, in bytes.",
  schema: z.object({}),
  async run(_args, { session }) {
    const measure = (directory: string): Promise<number> => bytesUnder(session.wiki.folder, directory);
    return {
      pages: await measure(LAYOUT.pages),
      originals: await measure(LAYOUT.sources),
      extracted: await measure(LAYOUT.text),
      history: (await measure(LAYOUT.changes)) + (await measure(LAYOUT.records)),
      removed: await measure(LAYOUT.removed),
    };
  },
});
