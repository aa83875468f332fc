import type { Database } from './database';

const FOLDER_TABLES = `documents names subjects links facets claims evidence passages lengths embedded flaws vocabulary
  originals refused changes edits events records unreadable`.split(/\s+/);
const TEXT_INDEXES = ['document_terms', 'claim_terms', 'passage_terms'];

/**
 * Forgets all that was read from the folder, for the next scan to read again. What is this browser's own stays: the
 * day's spending, replies that were paid for, jobs, schedules and approvals. The wiki must be closed.
 */
export function emptyCache(db: Database): void {
  // Without cascades, SQLite drops a table's pages whole.
  db.run('PRAGMA foreign_keys = OFF');
  try {
    db.transaction(() => {
      for (const table of FOLDER_TABLES) db.run(`DELETE FROM ${table}`);
      for (const index of TEXT_INDEXES) db.run(`INSERT INTO ${index} (${index}) VALUES ('delete-all')`);
    });
  } finally {
    db.run('PRAGMA foreign_keys = ON');
    db.revisions.raiseAll();
  }
}
