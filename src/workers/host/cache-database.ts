import sqlite3InitModule, { type SAHPoolUtil } from '@sqlite.org/sqlite-wasm';
import { failureOf, IbidError } from '../../engine/errors';
import { Database } from '../../engine/store/database';
import { emptyCache } from '../../engine/store/empty-cache';

const HANDOVER_ATTEMPTS = 40;
const HANDOVER_PAUSE_MS = 100;
/** A database, its log and a spare, for each wiki. */
const FILES_PER_WIKI = 3;

let pool: SAHPoolUtil | undefined;
const opened = new Map<string, { isOpen(): boolean; close(): void }>();

/** The tab that held the lock lets go of its files a moment after it. */
async function installPool(): Promise<SAHPoolUtil> {
  const sqlite = await sqlite3InitModule();
  // Without preserveOnInitFailure, losing that race deletes the database.
  const options = { directory: '.ibid-cache', preserveOnInitFailure: true, forceReinitIfPreviouslyFailed: true };
  for (let attempt = 1; ; attempt++) {
    try {
      return await sqlite.installOpfsSAHPoolVfs(options);
    } catch (error) {
      if (attempt === HANDOVER_ATTEMPTS) {
        throw new IbidError(
          'no_storage',
          `Ibid cannot use this browser's storage. Leave private browsing, or close other tabs. (${String(error)})`,
        );
      }
      await new Promise((resolve) => setTimeout(resolve, HANDOVER_PAUSE_MS));
    }
  }
}

/** Call this only while holding the tab lock, and for wikis that are closed. */
export async function dropCaches(isDropped: (wiki: string) => boolean): Promise<void> {
  pool ??= await installPool();
  for (const name of pool.getFileNames()) if (isDropped(name.replace(/^\/|\.db(-\w+)?$/g, ''))) pool.unlink(name);
}

/** Call this only while holding the tab lock. A corrupt cache is dropped, and fills again from the folder. */
export async function openCache(wiki: string, onCorrupt?: () => void): Promise<Database> {
  pool ??= await installPool();
  await pool.reserveMinimumCapacity(pool.getFileCount() + FILES_PER_WIKI);
  const file = `/${wiki}.db`;
  // The pool does not lock its files, so a second connection would corrupt the first one's.
  if (opened.get(file)?.isOpen()) throw new IbidError('wiki_in_use', 'That wiki is already open in this tab.');
  const connect = (): Database => {
    const connection = new pool!.OpfsSAHPoolDb(file);
    opened.set(file, connection);
    return new Database(connection);
  };
  try {
    return connect();
  } catch (error) {
    opened.get(file)?.close();
    if (failureOf(error).code !== 'index_corrupt') throw error;
    await dropCaches((other) => other === wiki);
    onCorrupt?.();
    return connect();
  }
}

/** Forgets what was read from the folder. Spending, replies and unfinished work stay, unless the file is corrupt. */
export async function resetCache(wiki: string): Promise<void> {
  const db = await openCache(wiki);
  let isSound = false;
  try {
    emptyCache(db);
    isSound = db.value('PRAGMA quick_check(1)') === 'ok';
  } catch (error) {
    if (failureOf(error).code !== 'index_corrupt') throw error;
  } finally {
    db.close();
  }
  if (!isSound) await dropCaches((other) => other === wiki);
}
