/** Brings back a claim that the user deleted. */
import { readChange } from '../changes/undo';
import type { Workspace } from '../changes/workspace';
import { groupBy } from '../collections';
import { IbidError } from '../errors';
import { claimOfLabel, type Evidence } from '../markdown/citations';
import { readFrontmatter } from '../markdown/frontmatter';
import { type Claim, type Page, parsePage } from '../markdown/page';
import { addParagraphs } from '../markdown/page-edits';
import { plainText } from '../markdown/plain';
import { lineRemovals, splice } from '../markdown/splice';
import { suppressions } from '../store/authorship';
import type { Database } from '../store/database';
import { pathsOf } from '../store/history';
import { findSource } from '../store/sources';
import type { Wiki } from '../wiki';
import { anchorOf, readSource } from './anchors';

export interface DeletedClaim {
  id: string;
  page: string;
  text: string;
  evidence: { source: string; quote: string }[];
}

function pathNow(db: Database, former: string): string {
  const sql = `SELECT data ->> 'to' FROM live_events WHERE page = ? AND +type = 'vacated' ORDER BY position DESC`;
  const paths = new Set([former]);
  for (const path of paths) {
    if (db.one('SELECT 1 FROM documents WHERE path = ?', path)) return path;
    paths.add(db.value<string | null>(sql, path) ?? path);
  }
  return [...paths].at(-1)!;
}

export function deletedClaims(db: Database): DeletedClaim[] {
  return [...groupBy(suppressions(db), ({ claim }) => claim)].map(([id, group]) => ({
    id,
    page: pathNow(db, group[0]!.page),
    text: plainText(group[0]!.wording),
    evidence: group.map(({ source, quote }) => ({ source, quote })),
  }));
}

/** The last version of its page that held it. */
async function lastSeen(wiki: Wiki, { id, page }: DeletedClaim): Promise<{ page: Page; claim: Claim }> {
  const paths = pathsOf(wiki.db, page);
  const changes = wiki.db.column<string>(
    'SELECT DISTINCT change FROM edits WHERE path IN (SELECT value FROM json_each(?)) ORDER BY change DESC',
    JSON.stringify(paths),
  );
  for (const change of changes) {
    for (const { path, before, after } of (await readChange(wiki.folder, change)).edits) {
      const text = paths.includes(path) && [after, before].find((side) => side?.includes(`[^${id}`));
      const version = text ? parsePage(path, text) : undefined;
      const claim = version?.claims.find((candidate) => candidate.id === id);
      if (claim) return { page: version!, claim };
    }
  }
  throw new IbidError('not_found', `History holds no version of ${page} with the claim “${id}”.`);
}

export async function restoreClaim(wiki: Wiki, workspace: Workspace, id: string): Promise<void> {
  const deleted = deletedClaims(wiki.db).find((candidate) => candidate.id === id);
  if (!deleted) throw new IbidError('not_found', `There is no deleted claim “${id}”.`);
  const { page: version, claim } = await lastSeen(wiki, deleted);
  const evidence: Evidence[] = [];
  for (const citation of claim.citations) {
    const source = findSource(wiki.db, citation.source);
    const reading = source && (await readSource(wiki, source));
    const anchor = reading && anchorOf(reading, claim, citation, true);
    if (anchor) evidence.push(reading.cite(anchor)[0]!);
  }
  if (evidence.length === 0)
    throw new IbidError('source_changed', 'Its source no longer holds the words that it rested on.');
  const { markdown, isBlock, section } = claim;
  await workspace.editPage(
    deleted.page,
    ({ text }) => text || version.text.slice(0, readFrontmatter(version.text).end),
  );
  await workspace.editPage(deleted.page, (page) => {
    // Deleting a sentence by hand often leaves its citation line behind.
    const leftOver = [...page.citations.values()].filter(({ label }) => claimOfLabel(label) === id);
    const cleared = parsePage(page.path, splice(page.text, lineRemovals(page.text, leftOver)));
    return addParagraphs(cleared, [
      { heading: section, claims: [{ id, markdown, evidence, form: isBlock ? 'block' : 'sentence' }] },
    ]);
  });
}
