import { append } from '../collections';
import type { Database } from '../store/database';
import { claimsWhere, type StoredClaim } from '../store/queries';
import { plainText } from '../markdown/plain';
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
  const ids = [...disputed, ...superseded];
  const byPath = new Map<string, (MarkedClaim & { words: string })[]>();
  const claims = ids.length > 0 ? claimsWhere(db, 'c.id IN (SELECT value FROM json_each(?))', JSON.stringify(ids)) : [];
  for (const claim of claims) {
    const mark = disputed.has(claim.id) ? 'disputed' : 'superseded';
    append(byPath, claim.page, { claim, mark, words: claim.text });
    for (const { source, quote } of claim.evidence) {
      for (const words of new Set([quote, plainText(quote)])) if (words) append(byPath, source, { claim, mark, words });
    }
  }
  return (path, text) => {
    const part = text.replace(/^…|…$/g, '');
    return byPath
      .get(path)
      ?.find(({ words }) => part.includes(words) || (part.length >= SHORTEST_PART && words.includes(part)));
  };
}
