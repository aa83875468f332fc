import { countBy, sum } from '../collections';
import type { Database } from '../store/database';
import { IS_LISTED } from '../store/queries';
import { analyse } from '../text/analyser';
import { fuse } from './fusion';
import { termIndex } from './postings';
import { type Listed, listed } from './search';
import { frequencyUpTo, rarityOf, scoreRows } from './terms';
import type { Vectors } from './vectors';

const SAMPLE_PIECES = 40;
const WEIGHED_TERMS = 60;
const KEY_TERMS = 16;
/** In a large wiki, a term that is in this share of the documents says little, and costs much to score. */
const COMMON_SHARE = 0.1;
const LEAST_COMMON = 1000;
/** A word or two in common is chance. */
const LEAST_OVERLAP = 0.22;
const LEAST_SIMILARITY = 0.5;

/** The pages and notes that are most like a document, by its most telling words and its vectors. */
export function relatedPages(db: Database, vectors: Vectors, document: number, limit: number): Listed[] {
  const sample = db.column<string>(
    `SELECT title FROM documents WHERE id = ?1 UNION ALL SELECT value FROM facets WHERE document = ?1 AND facet = 'tag'
     UNION ALL SELECT text FROM claims WHERE document = ?1 UNION ALL SELECT text FROM passages WHERE document = ?1
     LIMIT ${SAMPLE_PIECES}`,
    document,
  );
  const { size } = termIndex(db, 'document');
  const common = Math.max(LEAST_COMMON, Math.round(size * COMMON_SHARE));
  const telling = [...countBy(analyse(sample.join('\n')), (term) => term)]
    .sort((a, b) => b[1] - a[1])
    .slice(0, WEIGHED_TERMS)
    .flatMap(([term, count]) => {
      const holding = frequencyUpTo(db, 'document', term, common);
      return holding < common ? { terms: [term], holding, weight: rarityOf(size, holding) * Math.sqrt(count) } : [];
    })
    .sort((a, b) => b.weight - a.weight);
  const shared = telling.filter(({ holding }) => holding > 1);
  const scores = scoreRows(db, 'document', shared.slice(0, KEY_TERMS));
  const enough = sum(telling.slice(0, KEY_TERMS), ({ weight }) => weight) * LEAST_OVERLAP;
  const isOther = (id: number): boolean =>
    id !== document && !!db.one(`SELECT 1 FROM documents WHERE id = ? AND ${IS_LISTED}`, id);
  const centre = vectors.table.centreOf(document);
  const similarities = centre && vectors.table.similarities(centre).documents;
  const isClose = (row: number): boolean => scores[row]! >= enough || (similarities?.[row] ?? 0) >= LEAST_SIMILARITY;
  const ranked = fuse(scores, similarities, limit, (row) => isClose(row) && isOther(row));
  return listed(db, ranked).map(({ id: _id, ...page }) => page);
}
