import type { Database } from '../store/database';
import type { DocumentKind } from '../store/documents';
import { subjectKey } from '../text/words';
import { fuse } from './fusion';
import { type Mark, markFinder } from './marks';
import { allowedBy, clausesOf, type Filters, parseQuery } from './query';
import { type Snippet, snippetMaker } from './snippets';
import { best, type Ranked, scoreRows } from './terms';
import type { Vectors } from './vectors';

export type Mode = 'keyword' | 'hybrid';

export interface Listed {
  path: string;
  title: string;
  kind: DocumentKind;
  type: string | null;
  status: string | null;
  score: number;
}

export interface Hit extends Listed, Snippet {
  /** Set if the snippet holds a disputed or superseded claim, or the words behind one. */
  mark?: Mark;
}

export interface SearchOptions extends Filters {
  mode?: Mode;
  /** Whether the last word may be unfinished. */
  prefix?: boolean;
  /** The only documents to consider. */
  within?: Set<number>;
}

/** Equal scores are ordered by path, so that results do not depend on the order in which files were indexed. */
export function listed(db: Database, ranked: Ranked[]): (Listed & { id: number })[] {
  const scores = new Map(ranked.map(({ row, score }) => [row, score]));
  return db
    .array<Listed & { id: number }>(
      `SELECT json_group_array(json_object('id', id, 'path', path, 'title', title, 'kind', kind, 'type', type, 'status', status))
       FROM documents WHERE id IN (SELECT value FROM json_each(?)) AND NOT hidden`,
      JSON.stringify([...scores.keys()]),
    )
    .map((document) => ({ ...document, score: scores.get(document.id)! }))
    .sort((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1));
}

export class Search {
  constructor(
    private readonly db: Database,
    readonly vectors: Vectors,
  ) {}

  /** One hit for each file. */
  async find(query: string, limit: number, options: SearchOptions = {}): Promise<Hit[]> {
    return (await this.run(query, limit, options)).hits;
  }

  /** The result's `mode` is "keyword" whenever there were no vectors to use. */
  async run(typed: string, limit: number, options: SearchOptions): Promise<{ hits: Hit[]; mode: Mode }> {
    const { db } = this;
    const { mode, prefix = false, within, ...filters } = options;
    const query = parseQuery(typed);
    query.filters = { ...filters, ...query.filters };
    const key = subjectKey(query.text);
    const vector = mode !== 'keyword' && key ? await this.vectors.ofQuery(query.text) : undefined;

    const allowed = allowedBy(db, query);
    const clauses = clausesOf(db, query, prefix);
    const scores = scoreRows(db, 'document', clauses);
    if (!key) for (const row of allowed ?? within ?? []) scores[row] = 1;
    // A page that is called exactly this comes first, even if its name is all stop words.
    const named = key ? db.column<number>('SELECT document FROM subjects WHERE key = ?', key) : [];
    const lead = named.length > 0 ? (best(scores, 1)[0]?.score ?? 1) : 0;
    for (const row of named) scores[row]! += lead;

    const accepts = (row: number): boolean => (allowed?.has(row) ?? true) && (within?.has(row) ?? true);
    const ranked = fuse(scores, vector && this.vectors.table.similarities(vector).documents, limit, accepts);
    const snippetOf = snippetMaker(db, clauses);
    const markOf = markFinder(db);
    const hits = listed(db, ranked).map(({ id, ...document }) => {
      const snippet = snippetOf(id);
      return { ...document, ...snippet, mark: markOf(document.path, snippet.snippet)?.mark };
    });
    return { hits, mode: vector ? 'hybrid' : 'keyword' };
  }
}
