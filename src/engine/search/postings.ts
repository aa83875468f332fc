/** Posting lists, read from FTS5 when a query first needs them and kept until the index changes. */
import type { Database } from '../store/database';

export type Corpus = 'document' | 'claim' | 'passage';

export interface Postings {
  rows: number[];
  /** How often each row holds the term, with a title's words weighted. */
  counts: number[];
}

const TITLE_WEIGHT: Record<Corpus, number> = { document: 3, claim: 0.5, passage: 1 };
const MAX_KEPT_POSTINGS = 3_000_000;

/** One corpus, as it stands at one revision. */
export class TermIndex {
  readonly size: number;
  readonly averageLength: number;
  /** By row. */
  readonly lengths: Int32Array;
  /** The document that each row belongs to. */
  readonly documents: Int32Array;
  private readonly kept = new Map<string, Postings>();
  private keptPostings = 0;

  constructor(
    private readonly db: Database,
    private readonly corpus: Corpus,
  ) {
    const [rows, lengths, documents] = db.array<number[]>(
      `SELECT json_array(json_group_array(row), json_group_array(length), json_group_array(document))
       FROM lengths WHERE corpus = ?`,
      corpus,
    ) as [number[], number[], number[]];
    this.size = rows.length;
    this.lengths = new Int32Array(rows.reduce((last, row) => Math.max(last, row), 0) + 1);
    this.documents = new Int32Array(this.lengths.length);
    let total = 0;
    for (const [index, row] of rows.entries()) {
      total += this.lengths[row] = lengths[index]!;
      this.documents[row] = documents[index]!;
    }
    this.averageLength = total / this.size || 1;
  }

  postings(term: string): Postings {
    let postings = this.kept.get(term);
    if (!postings) {
      if (this.keptPostings > MAX_KEPT_POSTINGS) {
        this.kept.clear();
        this.keptPostings = 0;
      }
      this.kept.set(term, (postings = this.read(term)));
      this.keptPostings += postings.rows.length + 1;
    }
    return postings;
  }

  private read(term: string): Postings {
    const postings: Postings = { rows: [], counts: [] };
    // Instances come in row order. A negative row is one in the title.
    const sql = `SELECT json_group_array(iif(col = 'title', -doc, doc)) FROM ${this.corpus}_instances WHERE term = ?`;
    let last = -1;
    for (const instance of this.db.array<number>(sql, term)) {
      const row = Math.abs(instance);
      const count = instance < 0 ? TITLE_WEIGHT[this.corpus] : 1;
      if (postings.rows[last] === row) postings.counts[last]! += count;
      else {
        last = postings.rows.push(row) - 1;
        postings.counts.push(count);
      }
    }
    return postings;
  }
}

const indexes = new WeakMap<Database, { revision: number } & Partial<Record<Corpus, TermIndex>>>();

export function termIndex(db: Database, corpus: Corpus): TermIndex {
  if (indexes.get(db)?.revision !== db.revision) indexes.set(db, { revision: db.revision });
  return (indexes.get(db)![corpus] ??= new TermIndex(db, corpus));
}
