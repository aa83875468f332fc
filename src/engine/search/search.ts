import { type AnyOrama, create, search as oramaSearch } from '@orama/orama';
import { documentsStore, index } from '@orama/orama/components';
import { maxBy } from '../collections';
import type { Database } from '../store/database';
import type { DocumentKind, DocumentRow } from '../store/documents';
import { DOCUMENT_COLUMNS } from '../store/queries';
import { shareIn, termsOf } from '../text/analyser';
import { sentencesOf } from '../text/sentences';
import { truncate } from '../text/words';
import { queryTerms, rank } from './terms';

export interface Hit {
  path: string;
  title: string;
  kind: DocumentKind;
  snippet: string;
  score: number;
}

const SNIPPET_LENGTH = 240;
const CANDIDATES = 100;

/** Orama as the query layer, with its index and documents in SQLite: nothing is loaded or rebuilt at start-up. */
export class Search {
  private readonly orama: AnyOrama;
  private depth = CANDIDATES;

  constructor(private readonly db: Database) {
    this.orama = create({
      schema: { text: 'string' },
      components: {
        index: {
          ...index.createIndex(),
          search: (_index: unknown, query: string) =>
            rank(db, 'document', queryTerms(query), this.depth).map(({ row, score }) => [row, score]),
        },
        documentsStore: {
          ...documentsStore.createDocumentsStore(),
          get: (_store: unknown, id: number) => db.one(`SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE id = ?`, id),
        },
      } as never,
    });
    // Row ids serve as Orama's ids, so its table of them only has to be long enough.
    this.orama.internalDocumentIDStore.internalIdToId.length = 2 ** 31;
  }

  /** One hit for each file. */
  async find(query: string, limit: number): Promise<Hit[]> {
    if (!query.trim()) return [];
    this.depth = limit;
    const { hits } = await oramaSearch(this.orama, { term: query, limit });
    const terms = termsOf(query);
    return hits.map(({ document, score }) => {
      const row = document as unknown as DocumentRow;
      return { path: row.path, title: row.title, kind: row.kind, snippet: this.snippet(row, terms), score };
    });
  }

  private snippet({ id, summary }: DocumentRow, terms: Set<string>): string {
    const pieces = this.db.column<string>(
      'SELECT text FROM claims WHERE document = ?1 UNION ALL SELECT text FROM passages WHERE document = ?1',
      id,
    );
    const match = (text: string): number => shareIn(terms, termsOf(text));
    return truncate(maxBy(sentencesOf(maxBy(pieces, match) ?? summary), match) ?? '', SNIPPET_LENGTH);
  }
}
