/** BM25 over the posting lists. Query text reaches SQLite only as the analyser's terms, and only as bound values. */
import { sum, unique } from '../collections';
import type { Database } from '../store/database';
import { analyse } from '../text/analyser';
import { type Corpus, termIndex } from './postings';

export type { Corpus };

export interface Ranked {
  row: number;
  score: number;
}

/** One word of a query. A row scores by the best of its `terms`, of which a prefix has several. */
export interface Clause {
  terms: string[];
  weight: number;
}

/** A score for each row of a corpus; 0 where it does not match. */
export type Scores = Float64Array;

const MAX_TERMS = 96;
const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;

export function queryTerms(query: string): string[] {
  return unique(analyse(query)).slice(0, MAX_TERMS);
}

/** How many rows of a corpus hold the term. */
export function frequencyOf(db: Database, corpus: Corpus, term: string): number {
  return termIndex(db, corpus).postings(term).rows.length;
}

/** Like `frequencyOf`, but it stops counting at `most` and reads no posting list. */
export function frequencyUpTo(db: Database, corpus: Corpus, term: string, most: number): number {
  return termIndex(db, corpus).countFrom(0, term, most);
}

/** BM25's weight for a term that `holding` of `size` rows hold. */
export function rarityOf(size: number, holding: number): number {
  return Math.log((size + 1) / (Math.min(size, holding) + 0.5));
}

/** Weighs terms that stand for one word by their rarity. Scores of corpora that are weighed together compare. */
export function clauseOf(db: Database, corpora: Corpus[], terms: string[]): Clause {
  const size = sum(corpora, (corpus) => termIndex(db, corpus).size);
  const holding = sum(corpora, (corpus) => sum(terms, (term) => frequencyOf(db, corpus, term)));
  return { terms, weight: rarityOf(size, holding) };
}

/** `spare` is overwritten and returned, if it has the corpus's length. */
export function scoreRows(db: Database, corpus: Corpus, clauses: Clause[], spare?: Scores): Scores {
  const index = termIndex(db, corpus);
  const { lengths, averageLength } = index;
  const scores = spare?.length === lengths.length ? spare.fill(0) : new Float64Array(lengths.length);
  const base = SATURATION * (1 - LENGTH_NORMALISATION);
  const slope = (SATURATION * LENGTH_NORMALISATION) / averageLength;
  for (const { terms, weight } of clauses) {
    const earned = terms.length > 1 ? new Float64Array(lengths.length) : undefined;
    for (const term of terms) {
      const { rows, counts } = index.postings(term);
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at]!;
        const score = (weight * counts[at]! * (SATURATION + 1)) / (counts[at]! + base + slope * lengths[row]!);
        if (!earned) scores[row]! += score;
        else if (score > earned[row]!) {
          scores[row]! += score - earned[row]!;
          earned[row] = score;
        }
      }
    }
  }
  return scores;
}

/** The rows that score highest, best first. */
export function best(scores: Scores, limit: number, accepts: (row: number) => boolean = () => true): Ranked[] {
  let kept: Ranked[] = [];
  let floor = 0;
  const trim = (): Ranked[] => kept.sort((a, b) => b.score - a.score).slice(0, limit);
  for (let row = 0; row < scores.length; row++) {
    if (scores[row]! <= floor || !accepts(row)) continue;
    if (kept.push({ row, score: scores[row]! }) > limit * 2 + 16) {
      kept = trim();
      floor = kept.at(-1)?.score ?? Infinity;
    }
  }
  return trim();
}

/** A compile ranks once for each sentence, and fresh memory for each would take longer than the scoring. */
let lastScores: Scores | undefined;

/** The best rows that hold any of the terms, best first. */
export function rank(db: Database, corpus: Corpus, terms: string[], limit: number): Ranked[] {
  const clauses = terms.map((term) => clauseOf(db, [corpus], [term]));
  return best((lastScores = scoreRows(db, corpus, clauses, lastScores)), limit);
}
