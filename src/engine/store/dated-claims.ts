import { statedDate } from '../text/stated-date';
import type { Database } from './database';
import { derived } from './revisions';

export interface DatedClaim {
  /** ISO, as far as the claim states it. */
  date: string;
  row: number;
  id: string;
  text: string;
  page: string;
  pageTitle: string;
}

function readDatedClaims(db: Database): DatedClaim[] {
  return db
    .all<Omit<DatedClaim, 'date'>>(
      `SELECT c.row, c.id, c.text, d.path AS page, d.title AS pageTitle FROM claims c JOIN documents d ON d.id = c.document
       WHERE NOT d.hidden AND NOT c.is_block AND c.text GLOB '*[12][0-9][0-9][0-9]*' ORDER BY d.path, c.row`,
    )
    .flatMap((claim) => {
      const date = statedDate(claim.text);
      return date ? { ...claim, date } : [];
    })
    .sort((a, b) => (a.date < b.date ? -1 : a.date > b.date ? 1 : 0));
}

/** The sentences of visible pages that state a date, earliest first. */
export const datedClaims = derived<readonly DatedClaim[]>(['documents'], readDatedClaims);
