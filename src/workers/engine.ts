import { expose } from 'comlink';
import { createStore, del, get, set } from 'idb-keyval';
import { type Outcome, outcomeOf } from '../engine/errors';
import { HandleFolder } from '../engine/folder/handle-folder';
import { watch } from '../engine/folder/watch';
import type { Actor } from '../engine/operations/operation';
import { Session } from '../engine/operations/session';
import { callOperation } from '../engine/operations/table';
import type { Notice } from '../engine/wiki';
import { borrowWiki } from './host/borrow-wiki';
import { dropCache, openCache } from './host/cache-database';
import { embeddedInWorker } from './host/embedded';
import { embedderInWorker } from './host/embedder';
import { extractInWorker } from './host/extractor';
import { takeTabLock } from './host/tab-lock';

/** "taken-over" means that the wiki is closed, and that the page must now end this worker. */
export type WorkerNotice = Notice | { type: 'taken-over' };

let listener: ((notice: WorkerNotice) => void) | undefined;
let stopWatching: (() => void) | undefined;

const notify = (notice: WorkerNotice): void => listener?.(notice);
const store = createStore('ibid-preferences', 'preferences');
const session = new Session({
  preferences: {
    get: (key) => get(key, store),
    set: (key, value) => (value === undefined ? del(key, store) : set(key, value, store)),
  },
  embedded: embeddedInWorker(notify),
  embedder: embedderInWorker(),
  extract: extractInWorker,
  borrow: borrowWiki,
  now: () => new Date(),
  notify,
});

async function close(): Promise<void> {
  stopWatching?.();
  await session.close();
}

const api = {
  listen(onNotice: (notice: WorkerNotice) => void): void {
    listener = onNotice;
  },
  open: (
    wiki: { id: string; name: string; handle: FileSystemDirectoryHandle },
    takeOver: boolean,
  ): Promise<Outcome<void>> =>
    outcomeOf(async () => {
      const folder = new HandleFolder(wiki.handle, wiki.name);
      await folder.list('.ibid');
      await takeTabLock(takeOver, () => void close().finally(() => notify({ type: 'taken-over' })));
      await close();
      await session.open(folder, await openCache(wiki.id));
      stopWatching = watch(wiki.handle, (paths) => session.notice(paths), session.scanned());
    }),
  close,
  dropCache: (wiki: string): Promise<Outcome<void>> => outcomeOf(() => dropCache(wiki)),
  rescan: (): Promise<void> => session.notice(['']),
  call: (name: string, args: unknown, actor: Actor): Promise<Outcome<unknown>> =>
    outcomeOf(() => callOperation(name, args, { session, actor })),
};

export type EngineWorker = typeof api;

expose(api);
