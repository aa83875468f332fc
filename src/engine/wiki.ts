import type { Writer } from './changes/writer';
import type { Folder } from './folder/folder';
import type { Approvals } from './jobs/approvals';
import type { Preferences } from './models/settings';
import type { JobQueue } from './jobs/queue';
import type { Models } from './models/models';
import type { Search } from './search/search';
import type { Extractor } from './sources/extracted';
import type { Database } from './store/database';
import type { Indexer } from './store/indexer';
import type { Records } from './store/records';

/** What the engine tells the interface unasked. */
export type Notice =
  | { type: 'changed' }
  | { type: 'jobs' }
  | { type: 'approvals' }
  | { type: 'vectors' }
  | { type: 'conversations' }
  | { type: 'answer'; stream: string; text: string }
  | { type: 'download'; model: string; fraction: number; text: string }
  | { type: 'problem'; code: string; message: string };

/** One open wiki: the parts that jobs and operations work with. */
export interface Wiki {
  folder: Folder;
  db: Database;
  indexer: Indexer;
  records: Records;
  writer: Writer;
  jobs: JobQueue;
  models: Models;
  search: Search;
  extract: Extractor;
  now: () => Date;
  notify: (notice: Notice) => void;
  /** Hears every notice until the wiki closes. */
  listen: (listener: (notice: Notice) => void) => void;
  approvals: Approvals;
  /** This browser's own settings, shared by its wikis. */
  preferences: Preferences;
  /** The operations table, handed down to the layers below it. */
  call: (name: string, args: unknown, actor: 'user' | 'agent') => Promise<unknown>;
}

/** The user's calendar date, as pages show it. */
export function today(wiki: Pick<Wiki, 'now'>): string {
  const now = wiki.now();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
