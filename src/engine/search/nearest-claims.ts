import type { Database } from '../store/database';
import { claimsWhere, IS_ORIGINAL, type StoredClaim } from '../store/queries';
import { frequencyOf, rank } from './terms';

const RARE_TERMS = 8;
/** A term in more claims than this says little, and costs much to score. */
const COMMON = 3000;

/** Returns a function that finds the wiki's claims nearest to some terms, at a cost that its size barely affects. */
export function nearestClaimFinder(db: Database): (terms: Set<string>, limit: number) => StoredClaim[] {
  const frequencies = new Map<string, number>();
  const claims = new Map<number, StoredClaim | undefined>();
  const isEmpty = !db.one('SELECT 1 FROM claims LIMIT 1');
  const frequency = (term: string): number => {
    if (!frequencies.has(term)) frequencies.set(term, frequencyOf(db, 'claim', term));
    return frequencies.get(term)!;
  };
  return (terms, limit) => {
    if (isEmpty) return [];
    const present = [...terms].filter((term) => frequency(term) > 0).sort((a, b) => frequency(a) - frequency(b));
    const rare = present.filter((term, index) => index < 2 || frequency(term) <= COMMON).slice(0, RARE_TERMS);
    return rank(db, 'claim', rare, limit).flatMap(({ row }) => {
      if (!claims.has(row)) claims.set(row, claimsWhere(db, `c.row = ? AND ${IS_ORIGINAL}`, row)[0]);
      return claims.get(row) ?? [];
    });
  };
}
