/** The wikis that this browser knows, and the one that this tab has open. */
import { createStore, del, set, values } from 'idb-keyval';
import { createSignal } from 'solid-js';
import { hasCode, IbidError } from '../../engine/errors';
import { endEngine, engine, onNotice, openInEngine } from './engine';
import { showFailure } from './toasts';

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

export async function openWiki(wiki: KnownWiki, takeOver: boolean = false): Promise<void> {
  if (!wiki.inBrowser && (await wiki.handle.requestPermission({ mode: 'readwrite' })) !== 'granted') {
    throw new IbidError('permission_denied', `Ibid needs your permission to edit “${wiki.name}”.`);
  }
  try {
    await openInEngine(wiki, takeOver);
  } catch (error) {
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

export async function openBrowserWiki(name: string): Promise<void> {
  const wikis = await (await navigator.storage.getDirectory()).getDirectoryHandle('wikis', { create: true });
  await openHandle(await wikis.getDirectoryHandle(name, { create: true }), name, true);
}

export async function closeWiki(): Promise<void> {
  localStorage.removeItem(LAST_OPEN);
  setTab({ state: 'loading' });
  await engine().close().catch(showFailure);
  endEngine('The wiki was closed.');
  history.replaceState(null, '', location.pathname);
  setTab({ state: 'closed' });
}

/** Opens the wiki that was open last, if that needs no click. */
export async function reopenLastWiki(): Promise<void> {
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
