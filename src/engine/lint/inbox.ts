/** Everything that waits for the user's decision. */
import { listProposals, type Proposal } from '../changes/proposals';
import { PROPOSAL } from '../changes/writer';
import { groupBy, sum } from '../collections';
import { LAYOUT } from '../folder/layout';
import type { Database } from '../store/database';
import { findClaim, findDocument } from '../store/queries';
import { isOutdated, listSources } from '../store/sources';
import { type ClaimDescription, claimDescriber } from '../trust/describe';
import { pagesCiting } from '../trust/lifecycle';
import { openDisputes } from '../trust/standing';
import { openWarnings, type Warning } from '../trust/warnings';
import type { Wiki } from '../wiki';
import { failedReviews } from './adversarial';
import { staleness } from './rules/sources';

interface OfPage {
  page: string;
  title: string;
}

interface Lists {
  proposals: Proposal[];
  disputes: (OfPage & { id: string; why: string; sides: ClaimDescription[] })[];
  warned: (OfPage & { withheld: boolean; warnings: Warning[] })[];
  candidates: (OfPage & { summary: string; claims: number })[];
  sources: { path: string; isMissing: boolean; message: string; pages: number }[];
  unreviewed: (OfPage & { failure: string })[];
}

export interface Inbox extends Lists {
  count: number;
  /** How many there are of each, listed or not. */
  counts: Record<keyof Lists, number>;
}

/** Disputes and warnings are many and each is decided alone, so the rest follow as these are cleared. */
const SHOWN = 50;

export const candidatesOf = (db: Database): Inbox['candidates'] =>
  db.all(
    `SELECT path AS page, title, summary, (SELECT count(*) FROM claims WHERE document = d.id) AS claims
     FROM documents d WHERE path GLOB '${LAYOUT.candidates}/*' ORDER BY title COLLATE NOCASE`,
  );

function countsOf(db: Database): Inbox['counts'] {
  return {
    proposals: db.value<number>('SELECT count(*) FROM records WHERE kind = ?', PROPOSAL)!,
    disputes: openDisputes(db).length,
    warned: new Set(openWarnings(db).map(({ page }) => page)).size,
    candidates: candidatesOf(db).length,
    sources: listSources(db).filter(isOutdated).length,
    unreviewed: failedReviews(db).length,
  };
}

export function inboxCount({ db }: Wiki): number {
  return sum(Object.values(countsOf(db)), Number);
}

/** `limit` is the most entries of each list. */
export async function inboxOf(wiki: Wiki, limit?: number): Promise<Inbox> {
  const proposals = await listProposals(wiki);
  const { db } = wiki;
  const describe = claimDescriber(db, wiki.now());
  const ofPage = (page: string): OfPage => ({ page, title: findDocument(db, page)!.title });
  return {
    count: inboxCount(wiki),
    counts: countsOf(db),
    proposals: proposals.slice(0, limit),
    disputes: openDisputes(db)
      .slice(0, limit ?? SHOWN)
      .map(({ id, why, claims }) => {
        const sides = claims.map((claim) => describe(findClaim(db, claim)!));
        return { id, why, sides, ...ofPage(sides[0]!.page) };
      }),
    warned: [...groupBy(openWarnings(db), ({ page }) => page)].slice(0, limit ?? SHOWN).map(([page, warnings]) => ({
      ...ofPage(page),
      withheld: !!db.value(`SELECT frontmatter ->> 'withheld' FROM documents WHERE path = ?`, page),
      warnings,
    })),
    candidates: candidatesOf(db).slice(0, limit),
    sources: listSources(db)
      .filter(isOutdated)
      .slice(0, limit)
      .map((source) => ({
        path: source.path,
        isMissing: source.state === 'missing',
        message: staleness(source),
        pages: pagesCiting(db, source.path).length,
      })),
    unreviewed: failedReviews(db)
      .slice(0, limit)
      .map(({ page, failure }) => ({ ...ofPage(page), failure })),
  };
}
