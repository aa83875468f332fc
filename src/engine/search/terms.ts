/** BM25 over the FTS5 tables. Query text reaches SQLite only as the analyser's terms, each in quotes. */
import { unique } from '../collections';
import type { Database } from '../store/database';
import { analyse } from '../text/analyser';

export type Corpus = 'document' | 'claim' | 'passage';

export interface Ranked {
  row: number;
  score: number;
}

const MAX_TERMS = 64;
const TITLE_WEIGHT: Record<Corpus, number> = { document: 2, claim: 0.5, passage: 0.7 };

export function queryTerms(query: string): string[] {
  return unique(analyse(query)).slice(0, MAX_TERMS);
}

/** How many rows of a corpus hold the term. */
export function frequencyOf(db: Database, corpus: Corpus, term: string): number {
  return db.value<number>(`SELECT doc FROM ${corpus}_vocabulary WHERE term = ?`, term) ?? 0;
}

/** The best rows that hold any of the terms, best first. */
export function rank(db: Database, corpus: Corpus, terms: string[], limit: number): Ranked[] {
  if (terms.length === 0) return [];
  const table = `${corpus}_terms`;
  return db.all(
    `SELECT rowid AS row, -bm25(${table}, ${TITLE_WEIGHT[corpus]}, 1) AS score FROM ${table}
     WHERE ${table} MATCH ? ORDER BY score DESC LIMIT ?`,
    terms.map((term) => `"${term}"`).join(' OR '),
    limit,
  );
}
