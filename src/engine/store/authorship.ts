/** Whose text is whose. It goes by history: text is Ibid's only if a change wrote it. */
import type { Database } from './database';
import type { EventFields } from './events';

/** The event that wrote this wording, or undefined if the claim is the user's. Undone changes count: they wrote it too. */
export function writingOf(db: Database, claim: string, wording: string): EventFields['written'] | undefined {
  const data = db.value<string>(
    `SELECT data FROM events WHERE claim = ? AND +type = 'written' AND data ->> 'wording' = ? ORDER BY position DESC`,
    claim,
    wording,
  );
  return data === undefined ? undefined : (JSON.parse(data) as EventFields['written']);
}

/** The headings, frontmatter and other lines that Ibid has written around a page's claims. */
export function frameLinesOf(db: Database, page: string): Set<string> {
  const sql = `SELECT line.value FROM events, json_each(data, '$.lines') line WHERE events.page = ? AND +events.type = 'framed'`;
  return new Set(db.column<string>(sql, page));
}

export interface Suppression {
  claim: string;
  page: string;
  wording: string;
  source: string;
  quote: string;
}

/**
 * Evidence whose claim the user deleted from a page, since the source was last removed. A page whose file is
 * missing counts only if it was moved or deleted on purpose: it may otherwise only not have synced yet.
 */
export function suppressions(db: Database, source?: string): Suppression[] {
  return db.all(
    `SELECT cited.claim, written.page, written.data ->> 'wording' AS wording, cited.source, cited.data ->> 'quote' AS quote
     FROM live_events cited
     JOIN events written ON written.rowid = (
       SELECT rowid FROM events WHERE claim = cited.claim AND +type = 'written' ORDER BY position DESC LIMIT 1)
     WHERE cited.type = 'cited' ${source === undefined ? '' : 'AND cited.source = ?'}
       AND NOT EXISTS (SELECT 1 FROM claims WHERE id = cited.claim)
       AND (EXISTS (SELECT 1 FROM documents WHERE path = written.page)
         OR EXISTS (SELECT 1 FROM live_events WHERE page = written.page AND +type = 'vacated'))
       AND NOT EXISTS (SELECT 1 FROM live_events later
         WHERE later.claim = cited.claim AND +later.type IN ('cited', 'uncited') AND later.position > cited.position
           AND later.source = cited.source AND later.data ->> 'quote' = cited.data ->> 'quote')
       AND NOT EXISTS (SELECT 1 FROM live_events gone
         WHERE gone.type = 'removed' AND gone.source = cited.source AND gone.position > cited.position)
     ORDER BY cited.position`,
    ...(source === undefined ? [] : [source]),
  );
}
