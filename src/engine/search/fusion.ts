/** Orama as the fusion layer. Its index, vectors and documents are stand-ins for ours, so it loads nothing. */
import { type AnyOrama, create, type Results, search } from '@orama/orama';
import { documentsStore, index } from '@orama/orama/components';
import { best, type Ranked, type Scores } from './terms';

const WEIGHTS = { text: 0.5, vector: 0.5 };
const DEPTH = 100;
/** With no word in common, a text less similar than this is about something else. */
const MIN_SIMILARITY = 0.25;

let sides: Record<'text' | 'vector', Ranked[]> = { text: [], vector: [] };
const pairs = (ranked: Ranked[]): [number, number][] => ranked.map(({ row, score }) => [row, score]);

const orama: AnyOrama = create({
  schema: { text: 'string', vector: 'vector[1]' },
  components: {
    index: { ...index.createIndex(), search: () => pairs(sides.text) },
    documentsStore: { ...documentsStore.createDocumentsStore(), get: (_store: unknown, row: number) => ({ row }) },
  } as never,
});
// Rows serve as Orama's ids, so its table of them only has to be long enough.
orama.internalDocumentIDStore.internalIdToId.length = 2 ** 31;
const { vectorIndexes } = orama.data.index as { vectorIndexes: Record<'vector', { node: object }> };
vectorIndexes.vector.node = { size: 1, find: () => pairs(sides.vector) };

/**
 * Ranks rows by keywords and, if given, by `similarities`: each row's cosine with the query, or 0 if it has no
 * vector yet. Such a row is taken to be as similar as its keywords suggest, so a new file is not ranked down.
 */
export function fuse(
  keywords: Scores,
  similarities: Scores | undefined,
  limit: number,
  accepts?: (row: number) => boolean,
): Ranked[] {
  const depth = Math.max(limit, DEPTH);
  const nearest = similarities ? best(similarities, depth, accepts).filter(({ score }) => score >= MIN_SIMILARITY) : [];
  if (!similarities || nearest.length === 0) return best(keywords, limit, accepts);

  const matching = best(keywords, depth, accepts);
  const rows = [...new Set([...matching, ...nearest].map(({ row }) => row))];
  const expected = (row: number): number => (nearest[0]!.score * keywords[row]!) / matching[0]!.score;
  sides = {
    text: rows.filter((row) => keywords[row]).map((row) => ({ row, score: keywords[row]! })),
    vector: rows.map((row) => ({ row, score: similarities[row] || expected(row) })),
  };
  const query = { term: 'any', vector: { value: [1], property: 'vector' }, hybridWeights: WEIGHTS, limit };
  const { hits } = search(orama, { mode: 'hybrid', includeVectors: true, ...query }) as Results<{ row: number }>;
  return hits.map(({ document, score }) => ({ row: document.row, score }));
}
