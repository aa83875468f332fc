/** Posting lists, read from FTS5 when a query first needs them and kept until a new row holds their term. */
import type { Database, SqlValue } from '../store/database';

export type Corpus = 'document' | 'claim' | 'passage';

export interface Postings {
  rows: Int32Array;
  /** How often each row holds the term, with a title's words weighted. */
  counts: Float32Array;
}

interface Kept {
  postings: Postings;
  /** Set if the corpus has changed since: no row below this one is new. */
  staleFrom?: number;
}

const TITLE_WEIGHT: Record<Corpus, number> = { document: 3, claim: 0.5, passage: 1 };
const MAX_KEPT_POSTINGS = 1_000_000;
/** What keeping a list costs besides its postings, in postings. */
const LIST_OVERHEAD = 40;

function grown(values: Int32Array, length: number): Int32Array {
  if (length <= values.length) return values;
  const longer = new Int32Array(length);
  longer.set(values);
  return longer;
}

/** One corpus. It follows the index document by document, so that an edit costs no more in a large wiki. */
class TermIndex {
  size = 0;
  /** By row. */
  lengths: Int32Array = new Int32Array(1);
  /** The document that each row belongs to, or 0. */
  documents: Int32Array = new Int32Array(1);
  private totalLength = 0;
  private revision: number;
  private readonly kept = new Map<string, Kept>();
  private keptPostings = 0;

  constructor(
    private readonly db: Database,
    private readonly corpus: Corpus,
  ) {
    this.revision = db.revisions.of('documents');
    this.load('WHERE corpus = ?');
  }

  get averageLength(): number {
    return this.totalLength / this.size || 1;
  }

  /** False if it is too far behind to follow. */
  catchUp(): boolean {
    const changed = this.db.revisions.documentsSince(this.revision);
    if (!changed) return false;
    if (changed.length === 0) return true;
    this.revision = this.db.revisions.of('documents');
    this.unload(changed);
    const theirs = 'INDEXED BY lengths_by_document WHERE corpus = ? AND document IN (SELECT value FROM json_each(?))';
    this.load(theirs, JSON.stringify(changed));
    return true;
  }

  postings(term: string): Postings {
    const kept = this.kept.get(term);
    if (kept && kept.staleFrom === undefined) return kept.postings;
    const isStillWhole = kept && this.countFrom(kept.staleFrom!, term, 1) === 0;
    const postings = isStillWhole ? this.surviving(kept.postings, kept.staleFrom!) : this.read(term);
    this.keptPostings += postings.rows.length - (kept?.postings.rows.length ?? -LIST_OVERHEAD);
    if (this.keptPostings > MAX_KEPT_POSTINGS) {
      this.kept.clear();
      this.keptPostings = postings.rows.length;
    }
    this.kept.set(term, { postings });
    return postings;
  }

  /** How many rows from `first` on hold the term. It stops counting at `most`, and reads no posting list. */
  countFrom(first: number, term: string, most: number): number {
    const table = `${this.corpus}_terms`;
    const sql = `SELECT count(*) FROM (SELECT 1 FROM ${table} WHERE ${table} MATCH ? AND rowid >= ? LIMIT ?)`;
    return this.db.value<number>(sql, `"${term.replaceAll('"', '""')}"`, first, most)!;
  }

  private surviving({ rows, counts }: Postings, below: number): Postings {
    let length = 0;
    for (let at = 0; at < rows.length && rows[at]! < below; at++) {
      if (!this.documents[rows[at]!]) continue;
      rows[length] = rows[at]!;
      counts[length++] = counts[at]!;
    }
    return { rows: rows.subarray(0, length), counts: counts.subarray(0, length) };
  }

  private markStale(from: number): void {
    for (const kept of this.kept.values()) kept.staleFrom = Math.min(from, kept.staleFrom ?? from);
  }

  private unload(ids: number[]): void {
    const { documents, size } = this;
    const isChanged = new Uint8Array(Math.max(...ids) + 1);
    for (const id of ids) isChanged[id] = 1;
    for (let row = 0; row < documents.length; row++) {
      if (documents[row]! >= isChanged.length || !isChanged[documents[row]!]) continue;
      this.size--;
      this.totalLength -= this.lengths[row]!;
      documents[row] = 0;
    }
    if (this.size < size) this.markStale(documents.length);
  }

  private load(condition: string, ...values: SqlValue[]): void {
    const [rows, lengths, documents, first, last] = this.db.array<unknown>(
      `SELECT json_array(json_group_array(row), json_group_array(length), json_group_array(document), min(row), max(row))
       FROM lengths ${condition}`,
      this.corpus,
      ...values,
    ) as [number[], number[], number[], number, number | null];
    if (last === null) return;
    this.lengths = grown(this.lengths, last + 1);
    this.documents = grown(this.documents, last + 1);
    for (const [index, row] of rows.entries()) {
      this.totalLength += this.lengths[row] = lengths[index]!;
      this.documents[row] = documents[index]!;
    }
    this.size += rows.length;
    this.markStale(first);
  }

  private read(term: string): Postings {
    // Instances come in row order. A negative row is one in the title.
    const sql = `SELECT json_group_array(iif(col = 'title', -doc, doc)) FROM ${this.corpus}_instances WHERE term = ?`;
    const instances = this.db.array<number>(sql, term);
    const [rows, counts] = [new Int32Array(instances.length), new Float32Array(instances.length)];
    let last = -1;
    for (const instance of instances) {
      if (last < 0 || rows[last] !== Math.abs(instance)) rows[++last] = Math.abs(instance);
      counts[last]! += instance < 0 ? TITLE_WEIGHT[this.corpus] : 1;
    }
    return { rows: rows.slice(0, last + 1), counts: counts.slice(0, last + 1) };
  }
}

const indexes = new WeakMap<Database, Partial<Record<Corpus, TermIndex>>>();

export function termIndex(db: Database, corpus: Corpus): TermIndex {
  const own = indexes.get(db) ?? {};
  indexes.set(db, own);
  if (!own[corpus]?.catchUp()) own[corpus] = new TermIndex(db, corpus);
  return own[corpus];
}
