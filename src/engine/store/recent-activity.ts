/** What the home screen charts. */
import type { Database } from './database';
import type { DocumentRow } from './documents';
import { DOCUMENT_COLUMNS, IS_LISTED } from './queries';

export interface Activity {
  days: { day: string; edits: number; dollars: number; tokens: number }[];
  hasUnknownPrices: boolean;
  pages: DocumentRow[];
}

const CHARTED_DAYS = 30;
const RECENT_PAGES = 6;

/** Days are the user's own, oldest first. */
export function recentActivity(db: Database, now: Date): Activity {
  const dates = Array.from({ length: CHARTED_DAYS }, (_, index) =>
    new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - (CHARTED_DAYS - 1 - index)))
      .toISOString()
      .slice(0, 10),
  );
  const since = [`${-now.getTimezoneOffset()} minutes`, dates[0]!];
  const edits = db.all<{ day: string; edits: number }>(
    `SELECT date(at, ?1) AS day, count(*) AS edits FROM changes CROSS JOIN edits ON change = id
       WHERE at > date(?2, '-1 day') AND day >= ?2 AND NOT undone AND undoes = '[]' GROUP BY day`,
    ...since,
  );
  const costs = db.all<{ day: string; dollars: number; tokens: number; unpriced: number }>(
    `SELECT date(at, ?1) AS day, total(data ->> 'dollars') AS dollars, max(data ->> 'dollars' IS NULL) AS unpriced,
         total(data ->> 'inputTokens') + total(data ->> 'outputTokens') AS tokens
       FROM records WHERE kind = 'cost' AND at > date(?2, '-1 day') AND day >= ?2 GROUP BY day`,
    ...since,
  );
  return {
    days: dates.map((day) => {
      const { dollars = 0, tokens = 0 } = costs.find((row) => row.day === day) ?? {};
      return { day, edits: edits.find((row) => row.day === day)?.edits ?? 0, dollars, tokens };
    }),
    hasUnknownPrices: costs.some(({ unpriced }) => unpriced),
    // A stamp is "size:time", so this also follows edits made outside Ibid.
    pages: db.all<DocumentRow>(
      `SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE ${IS_LISTED} AND NOT hidden
         ORDER BY CAST(substr(stamp, instr(stamp, ':') + 1) AS INTEGER) DESC LIMIT ${RECENT_PAGES}`,
    ),
  };
}
