/** The terms that prefixes and misspellings are looked up in. One stays after the last document that held it has gone. */
import type { Database } from './database';
import { derived } from './revisions';

const MAX_REMEMBERED = 100_000;

/** Most of a document's terms are stored already, and this spares asking. */
const storedTerms = derived([], () => new Set<string>());

export function addToVocabulary(db: Database, terms: string[]): void {
  const stored = storedTerms(db);
  if (stored.size > MAX_REMEMBERED) stored.clear();
  const fresh = JSON.stringify(terms.filter((term) => !stored.has(term)));
  if (fresh === '[]') return;
  db.run('INSERT OR IGNORE INTO vocabulary SELECT value FROM json_each(?)', fresh);
  // These are copies: a piece of a text would keep all of that text in memory.
  for (const term of JSON.parse(fresh) as string[]) stored.add(term);
}

export function dropUnusedTerms(db: Database): void {
  db.run('DELETE FROM vocabulary WHERE term NOT IN (SELECT term FROM document_vocabulary)');
  storedTerms(db).clear();
}

export function termsStartingWith(db: Database, prefix: string, limit: number): string[] {
  return db.column(
    'SELECT term FROM vocabulary WHERE term >= ? AND term < ? LIMIT ?',
    prefix,
    `${prefix}\u{10ffff}`,
    limit,
  );
}

export function knownTerms(db: Database, terms: string[]): string[] {
  return db.column('SELECT term FROM vocabulary WHERE term IN (SELECT value FROM json_each(?))', JSON.stringify(terms));
}
