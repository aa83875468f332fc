import type { Database } from '../store/database';
import { claimsWhere, IS_ORIGINAL, type StoredClaim } from '../store/queries';
import { memoised } from '../store/revisions';
import { frequencyUpTo, rank } from './terms';

const RARE_TERMS = 8;
/** A term in more claims than this says little, and costs much to score. */
const COMMON = 3000;

/** Returns a function that finds the wiki's claims nearest to some terms, at a cost that its size barely affects. */
export function nearestClaimFinder(db: Database): (terms: Set<string>, limit: number) => StoredClaim[] {
  const frequency = memoised((term: string) => frequencyUpTo(db, 'claim', term, COMMON + 1));
  const claimAt = memoised((row: number) => claimsWhere(db, `c.row = ? AND ${IS_ORIGINAL}`, row));
  const isEmpty = !db.one('SELECT 1 FROM claims LIMIT 1');
  return (terms, limit) => {
    if (isEmpty) return [];
    const present = [...terms].filter((term) => frequency(term) > 0).sort((a, b) => frequency(a) - frequency(b));
    const rare = present.filter((term, index) => index < 2 || frequency(term) <= COMMON).slice(0, RARE_TERMS);
    return rank(db, 'claim', rare, limit).flatMap(({ row }) => claimAt(row));
  };
}
