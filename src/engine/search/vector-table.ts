/** The stored vectors, held in memory as signed bytes and scanned whole. */
import type { Database } from '../store/database';
import type { Scores } from './terms';

export interface Similarities {
  /** By piece: twice a passage's row, or twice a claim's row plus one. */
  pieces: Scores;
  documents: Scores;
}

interface Vector {
  bytes: Int8Array;
  norm: number;
}

interface Entry extends Vector {
  piece: number;
  document: number;
}

/** A score of 0 stands for no vector, so a dissimilar text gets this. */
const LEAST = 1e-6;

export function quantised(vector: ArrayLike<number>): Uint8Array {
  const values = Array.from(vector);
  const largest = Math.max(...values.map(Math.abs)) || 1;
  return new Uint8Array(Int8Array.from(values, (value) => Math.round((value / largest) * 127)).buffer);
}

function dot(a: Int8Array, b: Int8Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total = (total + Math.imul(a[at]!, b[at]!)) | 0;
  return total;
}

function vectorOf(data: Uint8Array): Vector {
  const bytes = new Int8Array(data.buffer, data.byteOffset, data.length);
  return { bytes, norm: Math.sqrt(dot(bytes, bytes)) || 1 };
}

export class VectorTable {
  private vectors = new Map<number, Vector>();
  private loaded?: { revision: number; entries: Entry[] };

  constructor(private readonly db: Database) {}

  /** Call this after writing to `embedded`. */
  invalidate(): void {
    this.loaded = undefined;
  }

  /** A document is as similar as its closest piece. */
  similarities(query: ArrayLike<number>): Similarities {
    const entries = this.entries();
    const { bytes, norm } = vectorOf(quantised(query));
    const pieces = new Float64Array((entries.at(-1)?.piece ?? 0) + 1);
    const documents = new Float64Array(entries.reduce((last, { document }) => Math.max(last, document), 0) + 1);
    for (const entry of entries) {
      const cosine = Math.max(LEAST, dot(bytes, entry.bytes) / norm / entry.norm);
      pieces[entry.piece] = cosine;
      if (cosine > documents[entry.document]!) documents[entry.document] = cosine;
    }
    return { pieces, documents };
  }

  /** The mean of a document's vectors, if it has any. */
  centreOf(document: number): number[] | undefined {
    const own = this.entries().filter((entry) => entry.document === document);
    const total = (at: number): number => own.reduce((sum, { bytes, norm }) => sum + bytes[at]! / norm, 0);
    return own[0] && Array.from(own[0].bytes, (_value, at) => total(at));
  }

  private entries(): Entry[] {
    const { db } = this;
    if (this.loaded?.revision === db.revisions.of('documents')) return this.loaded.entries;
    const rows = db.array<[number, number, number]>(
      'SELECT json_group_array(json_array(piece, document, vector)) FROM (SELECT * FROM embedded ORDER BY piece)',
    );
    const previous = this.vectors;
    this.vectors = new Map();
    const entries = rows.map(([piece, document, id]) => {
      const vector = previous.get(id) ?? vectorOf(db.value<Uint8Array>('SELECT data FROM vectors WHERE id = ?', id)!);
      this.vectors.set(id, vector);
      return { piece, document, bytes: vector.bytes, norm: vector.norm };
    });
    this.loaded = { revision: db.revisions.of('documents'), entries };
    return entries;
  }
}
