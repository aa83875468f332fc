/** Tables of what was done to the wiki and what it cost. Each is one query, newest first. */
import type { Database } from '../store/database';

/** The index on `change` gives this order a change at a time, so a query that has enough rows can stop. */
const NEWEST_FIRST = 'change DESC, position DESC';

export const AUDIT_VIEWS = {
  ingests: `SELECT at AS "When", source AS "Source",
      CASE type WHEN 'kept' THEN 'Stored' WHEN 'removed' THEN 'Removed' ELSE 'Compiled' END AS "Step",
      iif(type = 'compiled', coalesce(data ->> 'model', 'quote mode'), NULL) AS "Model",
      iif(type = 'compiled', (SELECT count(*) FROM events c WHERE c.type = 'cited' AND c.source = e.source AND c.change = e.change), NULL) AS "Citations",
      iif(type = 'compiled', (SELECT count(*) FROM json_each(data, '$.chunks') WHERE value ->> 'unread' IS NOT NULL), NULL) AS "Unread parts",
      actor AS "By"
    FROM live_events e WHERE +type IN ('kept', 'compiled', 'removed') ORDER BY ${NEWEST_FIRST}`,
  queries: `SELECT at AS "When", data ->> 'question' AS "Question",
      iif(data ->> '$.answer.gap', 'Not in the wiki', 'Answered') AS "Outcome",
      json_array_length(data, '$.answer.citations') AS "Citations"
    FROM records WHERE kind = 'turn' AND data ->> 'answer' IS NOT NULL ORDER BY at DESC`,
  events: `SELECT at AS "When", type AS "Event", coalesce(page, source, claim) AS "About",
      coalesce(iif(type = 'status', coalesce(data ->> 'from', 'new') || ' → ' || (data ->> 'to') || '. ' || (data ->> 'reason'), NULL),
        data ->> 'why', data ->> 'outcome', data ->> 'concern', data ->> 'reason', data ->> 'failure', data ->> 'after',
        data ->> 'fields', data ->> 'tier', data ->> 'finding', data ->> 'quote') AS "Detail",
      actor AS "By"
    FROM live_events WHERE type NOT IN ('framed', 'written', 'cited', 'depends') ORDER BY ${NEWEST_FIRST}`,
  citations: `SELECT d.path AS "Page", c.text AS "Claim", e.source AS "Source", e.first_line || '–' || e.last_line AS "Lines", e.quote AS "Quote"
    FROM evidence e JOIN claims c ON c.row = e.claim JOIN documents d ON d.id = c.document ORDER BY e.rowid DESC`,
  costs: `SELECT substr(at, 1, 10) AS "Day", data ->> 'purpose' AS "Purpose", data ->> 'model' AS "Model", sum(data ->> 'calls') AS "Calls",
      sum(data ->> 'inputTokens') AS "Tokens in", sum(data ->> 'outputTokens') AS "Tokens out", sum(data ->> 'dollars') AS "Dollars"
    FROM records WHERE kind = 'cost' GROUP BY 1, 2, 3 ORDER BY 1 DESC, 2, 3`,
} as const;

export type AuditView = keyof typeof AUDIT_VIEWS;
export type AuditRow = Record<string, string | number | null>;

/** `filter` keeps the rows that hold it in any column, whatever its case. */
export function auditRows(
  db: Database,
  view: AuditView,
  filter: string,
  limit: number,
): { rows: AuditRow[]; hasMore: boolean } {
  const columns = [...AUDIT_VIEWS[view].matchAll(/ AS ("[^"]+")/g)].map(([, name]) => name).join(', ');
  const rows = db.all<AuditRow>(
    `SELECT * FROM (${AUDIT_VIEWS[view]}) WHERE instr(lower(concat_ws(' ', ${columns})), lower(?)) LIMIT ?`,
    filter,
    limit + 1,
  );
  return { rows: rows.slice(0, limit), hasMore: rows.length > limit };
}
