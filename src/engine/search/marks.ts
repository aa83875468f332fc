import type { Database } from '../store/database';
import { claimsWhere, type StoredClaim } from '../store/queries';
import { plainText } from '../markdown/plain';
import { memoised } from '../store/revisions';
import { standingOf } from '../trust/standing';

export type Mark = 'disputed' | 'superseded';

export interface MarkedClaim {
  claim: StoredClaim;
  mark: Mark;
}

/** Shorter text than this could be part of any sentence. */
const SHORTEST_PART = 20;

/** Returns a function that finds the disputed or superseded claim whose words, or evidence, some text of a file has. */
export function markFinder(db: Database): (path: string, text: string) => MarkedClaim | undefined {
  const { disputed, superseded } = standingOf(db);
  const markedIn = memoised((path: string) => {
    const ids = db.array<string>(
      `SELECT json_group_array(id) FROM claims WHERE row IN (
         SELECT row FROM claims WHERE document = (SELECT id FROM documents WHERE path = ?1)
         UNION SELECT claim FROM evidence WHERE source = ?1)`,
      path,
    );
    const marked = JSON.stringify(ids.filter((id) => disputed.has(id) || superseded.has(id)));
    return claimsWhere(db, 'c.id IN (SELECT value FROM json_each(?))', marked).flatMap((claim) => {
      const mark: Mark = disputed.has(claim.id) ? 'disputed' : 'superseded';
      const quotes = claim.evidence.flatMap(({ source, quote }) => (source === path ? [quote, plainText(quote)] : []));
      return [...(claim.page === path ? [claim.text] : []), ...quotes]
        .filter(Boolean)
        .map((words) => ({ claim, mark, words }));
    });
  });
  return (path, text) => {
    if (disputed.size + superseded.size === 0) return undefined;
    const part = text.replace(/^…|…$/g, '');
    return markedIn(path).find(
      ({ words }) => part.includes(words) || (part.length >= SHORTEST_PART && words.includes(part)),
    );
  };
}
