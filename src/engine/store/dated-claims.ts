import { statedDate } from '../text/stated-date';
import type { Database } from './database';
import { inCodeOrder } from './queries';
import { followed } from './revisions';

export interface DatedClaim {
  /** ISO, as far as the claim states it. */
  date: string;
  document: number;
  row: number;
  id: string;
  text: string;
  page: string;
  pageTitle: string;
}

function readDatedClaims(db: Database, condition: string, value: string | null): DatedClaim[] {
  const withFigures = db.array<Omit<DatedClaim, 'date'>>(
    `SELECT json_group_array(json_object('document', d.id, 'row', c.row, 'id', c.id, 'text', c.text, 'page', d.path,
       'pageTitle', d.title))
     FROM claims c JOIN documents d ON d.id = c.document
     WHERE ${condition} AND NOT d.hidden AND NOT c.is_block AND c.text GLOB '*[12][0-9][0-9][0-9]*'`,
    value,
  );
  return withFigures.flatMap((claim) => {
    const date = statedDate(claim.text);
    return date ? { ...claim, date } : [];
  });
}

/** The sentences of visible pages that state a date, earliest first. */
export const datedClaims = followed(
  readDatedClaims,
  (a, b) => inCodeOrder(a.date, b.date) || inCodeOrder(a.page, b.page) || a.row - b.row,
);
