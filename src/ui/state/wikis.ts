/** The wikis that this browser knows, and the one that this tab has open. */
import { del, set, values } from 'idb-keyval';
import pLimit from 'p-limit';
import { createSignal } from 'solid-js';
import { hasCode, IbidError } from '../../engine/errors';
import type { OpenOptions } from '../../workers/engine';
import { KNOWN_WIKIS, type KnownWiki } from '../../workers/host/known-wikis';
import { endEngine, engine, onNotice, openInEngine, result } from './engine';
import { dismissOffers, showFailure } from './toasts';
import { setTrouble } from './trouble';

export type { KnownWiki };

export type Tab = { state: 'loading' | 'closed'; wiki?: undefined } | { state: 'open' | 'elsewhere'; wiki: KnownWiki };

const LAST_OPEN = 'ibid last open';
const [tab, setTab] = createSignal<Tab>({ state: 'loading' });
/** Opening and closing go one at a time, so that a request to leave never finds a wiki half open. */
const turn = pLimit(1);
let latest: KnownWiki | undefined;

export { tab };
/** The wiki that is open, or else the last that failed to open. */
export const latestWiki = (): KnownWiki | undefined => latest;
export const canPickFolder = (): boolean => 'showDirectoryPicker' in window;

export async function knownWikis(): Promise<KnownWiki[]> {
  return (await values<KnownWiki>(KNOWN_WIKIS)).sort((a, b) => b.openedAt - a.openedAt);
}

/** With its cache and its drafts, which hold its text. */
async function forget({ id }: KnownWiki): Promise<void> {
  await result(engine().dropCache(id));
  for (const key of Object.keys(localStorage)) if (key.includes(id)) localStorage.removeItem(key);
  await del(id, KNOWN_WIKIS);
}

/** For the start screen, when no wiki is open. */
export function forgetWiki(wiki: KnownWiki): Promise<void> {
  return turn(() => forget(wiki).finally(() => endEngine('No wiki is open.')));
}

const closingTasks = new Set<() => Promise<void>>();

/** Work to finish while the wiki is still open, such as saving an edit. Returns the function that withdraws it. */
export function beforeClosing(task: () => Promise<void>): () => void {
  closingTasks.add(task);
  return () => closingTasks.delete(task);
}

/** Closes the wiki and ends its engine, so that nothing meant for it can reach the next. */
async function shutDown(next: Tab, lastWork?: () => Promise<unknown>): Promise<void> {
  await Promise.all([...closingTasks].map((task) => task().catch(showFailure)));
  setTab(next);
  await result(engine().close()).catch(showFailure);
  await lastWork?.().catch(showFailure);
  endEngine(next.state === 'elsewhere' ? 'Another tab took over this wiki.' : 'The wiki was closed.');
  dismissOffers();
  setTrouble(undefined);
}

async function leave(lastWork?: () => Promise<unknown>): Promise<void> {
  await shutDown({ state: 'loading' }, lastWork);
  localStorage.removeItem(LAST_OPEN);
  history.replaceState(null, '', location.pathname);
}

async function enter(wiki: KnownWiki, options: OpenOptions = {}): Promise<void> {
  setTrouble(undefined);
  latest = wiki;
  try {
    await openInEngine(wiki, options);
  } catch (error) {
    endEngine('The wiki did not open.');
    setTab(hasCode(error, 'other_tab') ? { state: 'elsewhere', wiki } : { state: 'closed' });
    if (hasCode(error, 'other_tab')) return;
    throw error;
  }
  await set(wiki.id, { ...wiki, openedAt: Date.now() }, KNOWN_WIKIS).catch(showFailure);
  localStorage.setItem(LAST_OPEN, wiki.id);
  setTab({ state: 'open', wiki });
}

/** Call it straight from a click: the browser asks the user only then. */
export async function askPermission({ inBrowser, handle, name }: KnownWiki): Promise<void> {
  if (!inBrowser && (await handle.requestPermission({ mode: 'readwrite' })) !== 'granted') {
    const remedy = "If the browser does not ask, allow file editing in this site's settings.";
    throw new IbidError('permission_denied', `Ibid needs your permission to edit “${name}”. ${remedy}`);
  }
}

export async function openWiki(wiki: KnownWiki, options: OpenOptions = {}): Promise<void> {
  await askPermission(wiki);
  await turn(async () => {
    if (tab().state === 'open') await leave();
    await enter(wiki, options);
  });
}

const chooseFolder = (): Promise<FileSystemDirectoryHandle> => showDirectoryPicker({ id: 'ibid', mode: 'readwrite' });

/** Asks where a wiki's folder is now. Its unfinished jobs, paid replies and drafts follow it there. */
export async function findMovedWiki(wiki: KnownWiki): Promise<void> {
  const handle = await chooseFolder();
  await turn(async () => {
    if (tab().state === 'open') await shutDown({ state: 'loading' });
    await enter({ ...wiki, handle, name: handle.name }, { hasMoved: true }).catch((error: unknown) => {
      showFailure(error);
      return enter(wiki);
    });
  });
}

async function openHandle(handle: FileSystemDirectoryHandle, name: string, inBrowser: boolean): Promise<void> {
  const known = await knownWikis();
  const matches = await Promise.all(known.map((wiki) => wiki.handle.isSameEntry(handle)));
  const id = known[matches.indexOf(true)]?.id ?? crypto.randomUUID();
  await openWiki({ id, name, handle, inBrowser, openedAt: 0 });
}

export async function pickFolder(): Promise<void> {
  const handle = await chooseFolder();
  await openHandle(handle, handle.name, false);
}

async function browserWikis(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('wikis', { create: true });
}

/** Opens the wiki of this name in the browser's private storage, making it if need be. */
export async function openBrowserWiki(given: string): Promise<void> {
  const name = given.trim();
  if (!name || /^\.\.?$|[/\\]/.test(name))
    throw new IbidError('invalid_name', 'A wiki needs a name, with no slash in it.');
  await openHandle(await (await browserWikis()).getDirectoryHandle(name, { create: true }), name, true);
}

/** A wiki of the user's own, which the browser is asked not to evict. */
export function startInBrowser(name: string): Promise<void> {
  void navigator.storage.persist();
  return openBrowserWiki(name);
}

export function closeWiki(): Promise<void> {
  return turn(async () => {
    await leave();
    setTab({ state: 'closed' });
  });
}

/** Lets the open wiki save what it holds, and closes it. The next load of the page opens it again. */
export function prepareReload(): Promise<void> {
  return turn(() => (tab().state === 'open' ? shutDown({ state: 'loading' }) : undefined));
}

/** Empties the wiki's cache, and reads its folder again. */
export function rebuildIndex(): Promise<void> {
  const wiki = latest!;
  return turn(async () => {
    await leave(() => result(engine().resetCache(wiki.id)));
    await enter(wiki);
  });
}

/** Deletes the open wiki, which is one that is kept in the browser. */
export function deleteBrowserWiki(): Promise<void> {
  const wiki = tab().wiki!;
  return turn(async () => {
    await leave(async () => {
      await (await browserWikis()).removeEntry(wiki.handle.name, { recursive: true });
      await forget(wiki);
    });
    setTab({ state: 'closed' });
  });
}

/** Opens the wiki that was open last, if that needs no click. */
export async function reopenLastWiki(): Promise<void> {
  // The worker loads while the list is read.
  if (localStorage.getItem(LAST_OPEN)) engine();
  try {
    const wiki = (await knownWikis()).find(({ id }) => id === localStorage.getItem(LAST_OPEN));
    if (wiki && (wiki.inBrowser || (await wiki.handle.queryPermission({ mode: 'readwrite' })) === 'granted'))
      await openWiki(wiki);
  } catch (error) {
    showFailure(error);
  }
  if (tab().state === 'loading') setTab({ state: 'closed' });
}

async function giveWay(): Promise<void> {
  const { state, wiki } = tab();
  if (state === 'open') await shutDown({ state: 'elsewhere', wiki });
}

onNotice(({ type }) => type === 'asked-to-leave' && void turn(giveWay));
