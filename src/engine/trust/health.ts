/** The claims that most need attention. */
import { append, countBy, sum } from '../collections';
import type { Database } from '../store/database';
import { eventsWith } from '../store/events';
import { claimsWhere } from '../store/queries';
import { isOutdated, listSources } from '../store/sources';
import type { ConfidenceLevel } from './confidence';
import { type ClaimDescription, claimDescriber } from './describe';

export interface ClaimList {
  count: number;
  /** The weakest first. */
  claims: (ClaimDescription & { dependents: string[] })[];
}

export interface Health {
  claims: number;
  averageConfidence: number;
  levels: Record<ConfidenceLevel, number>;
  /** Their source has changed or gone. */
  stale: ClaimList;
  lowConfidence: ClaimList;
  /** Disputed, or warned of by a review. */
  contested: ClaimList;
  /** Weak in one of those ways or superseded, with leads, saved answers or decisions that rest on them. */
  cascadeRisk: ClaimList;
}

/** The pages that rest on each claim. */
function dependentsOf(db: Database): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const { page, claim, on } of eventsWith(db, ['depends'])) {
    const holder = claim
      ? db.value<string>('SELECT d.path FROM claims c JOIN documents d ON d.id = c.document WHERE c.id = ?', claim)
      : db.value<string>('SELECT path FROM documents WHERE path = ?', page);
    if (holder) for (const base of on) append(dependents, base, holder);
  }
  const decisions = `SELECT d.path, base.value FROM documents d, json_each(d.frontmatter, '$.rests_on') base WHERE d.kind = 'note'`;
  for (const { path, value } of db.all<{ path: string; value: string }>(decisions)) append(dependents, value, path);
  return dependents;
}

export function healthOf(db: Database, now: Date, limit: number): Health {
  const claims = claimsWhere(db, `coalesce(d.status, '') != 'archived'`)
    .map(claimDescriber(db, now))
    .sort((a, b) => a.confidence - b.confidence);
  const outdated = new Set(listSources(db).flatMap((source) => (isOutdated(source) ? source.path : [])));
  const dependents = dependentsOf(db);
  const listOf = (applies: (claim: ClaimDescription) => boolean): ClaimList => {
    const found = claims.filter(applies);
    const shown = found
      .slice(0, limit)
      .map((claim) => ({ ...claim, dependents: [...new Set(dependents.get(claim.id))] }));
    return { count: found.length, claims: shown };
  };
  const isStale = ({ evidence }: ClaimDescription): boolean => evidence.some(({ source }) => outdated.has(source));
  const isLow = ({ level, superseded }: ClaimDescription): boolean => level === 'low' && !superseded;
  const isContested = ({ disputed, warning }: ClaimDescription): boolean => disputed || !!warning;
  return {
    claims: claims.length,
    averageConfidence: Math.round((100 * sum(claims, ({ confidence }) => confidence)) / (claims.length || 1)) / 100,
    levels: { low: 0, medium: 0, high: 0, ...Object.fromEntries(countBy(claims, ({ level }) => level)) },
    stale: listOf(isStale),
    lowConfidence: listOf(isLow),
    contested: listOf(isContested),
    cascadeRisk: listOf(
      (claim) => dependents.has(claim.id) && (isStale(claim) || isLow(claim) || isContested(claim) || claim.superseded),
    ),
  };
}
