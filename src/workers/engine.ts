import { expose } from 'comlink';
import { createStore, del, get, keys, set } from 'idb-keyval';
import { IbidError, isTrouble, type Outcome, outcomeOf } from '../engine/errors';
import { HandleFolder } from '../engine/folder/handle-folder';
import { changePath } from '../engine/folder/layout';
import { watch } from '../engine/folder/watch';
import type { Actor } from '../engine/operations/operation';
import { Session } from '../engine/operations/session';
import { callOperation } from '../engine/operations/table';
import type { Notice } from '../engine/wiki';
import { borrowWiki } from './host/borrow-wiki';
import { dropCaches, openCache, resetCache } from './host/cache-database';
import { embeddedInWorker } from './host/embedded';
import { embedderInWorker } from './host/embedder';
import { extractInWorker } from './host/extractor';
import { KNOWN_WIKIS, type KnownWiki } from './host/known-wikis';
import { takeTabLock } from './host/tab-lock';

/** "asked-to-leave": another tab waits for this worker to end. "rebuilding": a corrupt cache was dropped. */
export type WorkerNotice = Notice | { type: 'asked-to-leave' | 'rebuilding' };

export interface OpenOptions {
  /** Have the tab that owns the engine give it up. */
  takeOver?: boolean;
  /** The user says that the wiki's folder is now this one. */
  hasMoved?: boolean;
}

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

/** The calls under way that their callers may give up on, by ticket. */
const callers = new Map<string, AbortController>();
const lock = (takeOver: boolean = false): Promise<void> =>
  takeTabLock(takeOver, () => notify({ type: 'asked-to-leave' }));

async function close(): Promise<void> {
  stopWatching?.();
  await session.close();
}

async function open({ id, name, handle }: KnownWiki, { takeOver, hasMoved }: OpenOptions): Promise<void> {
  const folder = new HandleFolder(handle, name);
  await folder.list('.ibid');
  await lock(takeOver);
  await close();
  const known = new Set([id, ...(await keys<string>(KNOWN_WIKIS))]);
  await dropCaches((wiki) => !known.has(wiki));
  const db = await openCache(id, () => notify({ type: 'rebuilding' }));
  // The cache may hold a commit and jobs to finish, which must reach no other wiki.
  const latest = hasMoved && db.value<string | null>('SELECT max(id) FROM changes');
  if (latest && !(await folder.read(changePath(latest)))) {
    throw new IbidError('other_wiki', `“${name}” is not that wiki's folder: it lacks the wiki's history.`);
  }
  await session.open(folder, db);
  stopWatching = watch(handle, (paths) => session.notice(paths), session.scanned());
}

async function call(name: string, args: unknown, actor: Actor, ticket: string): Promise<Outcome<unknown>> {
  const caller = new AbortController();
  callers.set(ticket, caller);
  const outcome = await outcomeOf(() => callOperation(name, args, { session, actor, signal: caller.signal }));
  callers.delete(ticket);
  if ('failure' in outcome && isTrouble(outcome.failure)) notify({ type: 'problem', ...outcome.failure });
  return outcome;
}

const api = {
  listen(onNotice: (notice: WorkerNotice) => void): void {
    listener = onNotice;
  },
  /** If this fails, the page must end the worker. */
  open: (wiki: KnownWiki, options: OpenOptions): Promise<Outcome<void>> => outcomeOf(() => open(wiki, options)),
  close: (): Promise<Outcome<void>> => outcomeOf(close),
  resetCache: (id: string): Promise<Outcome<void>> => outcomeOf(() => lock().then(() => resetCache(id))),
  dropCache: (id: string): Promise<Outcome<void>> =>
    outcomeOf(() => lock().then(() => dropCaches((wiki) => wiki === id))),
  rescan: (): Promise<void> => session.notice(['']),
  call,
  giveUp: (ticket: string): void => callers.get(ticket)?.abort(),
};

export type EngineWorker = typeof api;

expose(api);
