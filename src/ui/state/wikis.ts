/** The wikis that this browser knows, and the one that this tab has open. */
import { createStore, del, set, values } from 'idb-keyval';
import { createSignal } from 'solid-js';
import { hasCode, IbidError, unwrap } from '../../engine/errors';
import { endEngine, engine, onNotice, openInEngine } from './engine';
import { dismissOffers, showFailure } from './toasts';

export interface KnownWiki {
  id: string;
  name: string;
  handle: FileSystemDirectoryHandle;
  /** Kept in the browser's private storage, and not in a folder of the user's. */
  inBrowser: boolean;
  openedAt: number;
}

export type Tab = { state: 'loading' | 'closed'; wiki?: undefined } | { state: 'open' | 'elsewhere'; wiki: KnownWiki };

const LAST_OPEN = 'ibid last open';
const store = createStore('ibid-wikis', 'wikis');
const [tab, setTab] = createSignal<Tab>({ state: 'loading' });

export { tab };
export const canPickFolder = (): boolean => 'showDirectoryPicker' in window;

export async function knownWikis(): Promise<KnownWiki[]> {
  return (await values<KnownWiki>(store)).sort((a, b) => b.openedAt - a.openedAt);
}

export function forgetWiki({ id }: KnownWiki): Promise<void> {
  return del(id, store);
}

const closingTasks = new Set<() => Promise<void>>();

/** Work to finish while the wiki is still open, such as saving an edit. Returns the function that withdraws it. */
export function beforeClosing(task: () => Promise<void>): () => void {
  closingTasks.add(task);
  return () => closingTasks.delete(task);
}

/** Closes the wiki and ends its engine, so that nothing meant for it can reach the next. */
async function leave(lastWork?: () => Promise<unknown>): Promise<void> {
  await Promise.all([...closingTasks].map((task) => task()));
  localStorage.removeItem(LAST_OPEN);
  setTab({ state: 'loading' });
  await engine().close().catch(showFailure);
  await lastWork?.().catch(showFailure);
  endEngine('The wiki was closed.');
  dismissOffers();
  history.replaceState(null, '', location.pathname);
}

export async function openWiki(wiki: KnownWiki, takeOver: boolean = false): Promise<void> {
  if (!wiki.inBrowser && (await wiki.handle.requestPermission({ mode: 'readwrite' })) !== 'granted') {
    throw new IbidError('permission_denied', `Ibid needs your permission to edit “${wiki.name}”.`);
  }
  if (tab().state === 'open') await leave();
  try {
    await openInEngine(wiki, takeOver);
  } catch (error) {
    if (tab().state === 'loading') setTab({ state: 'closed' });
    if (!hasCode(error, 'other_tab')) throw error;
    setTab({ state: 'elsewhere', wiki });
    return;
  }
  await set(wiki.id, { ...wiki, openedAt: Date.now() }, store);
  localStorage.setItem(LAST_OPEN, wiki.id);
  setTab({ state: 'open', wiki });
}

async function openHandle(handle: FileSystemDirectoryHandle, name: string, inBrowser: boolean): Promise<void> {
  const known = await knownWikis();
  const matches = await Promise.all(known.map((wiki) => wiki.handle.isSameEntry(handle)));
  const id = known[matches.indexOf(true)]?.id ?? crypto.randomUUID();
  await openWiki({ id, name, handle, inBrowser, openedAt: 0 });
}

export async function pickFolder(): Promise<void> {
  const handle = await showDirectoryPicker({ id: 'ibid', mode: 'readwrite' });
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

export async function closeWiki(): Promise<void> {
  await leave();
  setTab({ state: 'closed' });
}

/** Drops the open wiki's cache, and reads its folder again. */
export async function rebuildIndex(): Promise<void> {
  const wiki = tab().wiki!;
  await leave(async () => unwrap(await engine().dropCache(wiki.id)));
  await openWiki(wiki);
}

/** Deletes the open wiki, which is one that is kept in the browser. */
export async function deleteBrowserWiki(): Promise<void> {
  const wiki = tab().wiki!;
  await leave(async () => {
    await (await browserWikis()).removeEntry(wiki.handle.name, { recursive: true });
    await forgetWiki(wiki);
    unwrap(await engine().dropCache(wiki.id));
  });
  setTab({ state: 'closed' });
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

onNotice(({ type }) => {
  if (type !== 'taken-over') return;
  const { wiki } = tab();
  if (wiki) setTab({ state: 'elsewhere', wiki });
  endEngine('Another tab took over this wiki.');
});
