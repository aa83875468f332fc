/** Everything that waits for the user's decision. */
import { listProposals, type Proposal } from '../changes/proposals';
import { PROPOSAL } from '../changes/writer';
import { groupBy } from '../collections';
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

export interface Inbox {
  count: number;
  proposals: Proposal[];
  disputes: (OfPage & { id: string; why: string; sides: ClaimDescription[] })[];
  warned: (OfPage & { withheld: boolean; warnings: Warning[] })[];
  candidates: (OfPage & { summary: string; claims: number })[];
  sources: { path: string; isMissing: boolean; message: string; pages: number }[];
  unreviewed: (OfPage & { failure: string })[];
}

/** The cards are many and each is decided alone, so the rest follow as these are cleared. */
const SHOWN = 50;

const candidatesOf = (db: Database): Inbox['candidates'] =>
  db.all(
    `SELECT path AS page, title, summary, (SELECT count(*) FROM claims WHERE document = d.id) AS claims
     FROM documents d WHERE path GLOB '${LAYOUT.candidates}/*' ORDER BY title COLLATE NOCASE`,
  );

export function inboxCount({ db }: Wiki): number {
  return (
    db.value<number>('SELECT count(*) FROM records WHERE kind = ?', PROPOSAL)! +
    openDisputes(db).length +
    new Set(openWarnings(db).map(({ page }) => page)).size +
    candidatesOf(db).length +
    listSources(db).filter(isOutdated).length +
    failedReviews(db).length
  );
}

export async function inboxOf(wiki: Wiki): Promise<Inbox> {
  const proposals = await listProposals(wiki);
  const { db } = wiki;
  const describe = claimDescriber(db, wiki.now());
  const ofPage = (page: string): OfPage => ({ page, title: findDocument(db, page)!.title });
  return {
    count: inboxCount(wiki),
    proposals,
    disputes: openDisputes(db)
      .slice(0, SHOWN)
      .map(({ id, why, claims }) => {
        const sides = claims.map((claim) => describe(findClaim(db, claim)!));
        return { id, why, sides, ...ofPage(sides[0]!.page) };
      }),
    warned: [...groupBy(openWarnings(db), ({ page }) => page)].slice(0, SHOWN).map(([page, warnings]) => ({
      ...ofPage(page),
      withheld: !!db.value(`SELECT frontmatter ->> 'withheld' FROM documents WHERE path = ?`, page),
      warnings,
    })),
    candidates: candidatesOf(db),
    sources: listSources(db)
      .filter(isOutdated)
      .map((source) => ({
        path: source.path,
        isMissing: source.state === 'missing',
        message: staleness(source),
        pages: pagesCiting(db, source.path).length,
      })),
    unreviewed: failedReviews(db).map(({ page, failure }) => ({ ...ofPage(page), failure })),
  };
}
