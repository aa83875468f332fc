import { calloutsOf } from '../markdown/callouts';
import type { Claim, Page } from '../markdown/page';
import type { Database } from '../store/database';
import type { WikiEvent } from '../store/events';
import { findSource } from '../store/sources';
import { compareStatements } from '../trust/compare';
import { TIER_WEIGHTS, tierOf } from '../trust/quality';
import type { Relation } from './facts';

/** What follows from the claim `rival`, made of the relation's fact, going against the claim `id` on `page`. */
export function oppositionEvents(
  db: Database,
  page: Page,
  id: string,
  rival: string,
  { fact, known, kind, why }: Relation,
): WikiEvent[] {
  if (kind === 'newer') return [{ type: 'superseded', claim: id, rival }];
  const target = page.claims.find((claim) => claim.id === id)!;
  const compare = ({ text }: Claim): ReturnType<typeof compareStatements> =>
    compareStatements(text, fact.sentence.text, known.about);
  const isNoWorse = target.citations.some(({ source }) => {
    const facts = findSource(db, source)?.facts;
    return facts && TIER_WEIGHTS[tierOf(facts)] >= TIER_WEIGHTS[tierOf(fact.reading.source.facts)];
  });
  // The order that sources were added in does not decide which figure is the current one.
  if (compare(target)?.relation === 'older' && isNoWorse) return [{ type: 'superseded', claim: rival, rival: id }];

  // A third figure disputes both of the others, so that removing any one source leaves the other two in dispute.
  const others =
    calloutsOf(page).find((callout) => callout.kind === 'dispute' && callout.claims.includes(target))?.claims ?? [];
  return [
    { type: 'disputed', claim: id, rival, why },
    ...others.flatMap((other): WikiEvent[] => {
      const comparison = other === target ? undefined : compare(other);
      return comparison?.relation === 'opposed'
        ? [{ type: 'disputed', claim: other.id, rival, why: comparison.why }]
        : [];
    }),
  ];
}
