/** What the page and the engine's worker share: the wikis that this browser knows, and the lock on them. */
import { createStore } from 'idb-keyval';

export interface KnownWiki {
  id: string;
  name: string;
  handle: FileSystemDirectoryHandle;
  /** Kept in the browser's private storage, and not in a folder of the user's. */
  inBrowser: boolean;
  openedAt: number;
}

/** The Web Lock of the tab whose engine runs. */
export const ENGINE_LOCK = 'ibid engine';

/** By id. */
export const KNOWN_WIKIS = createStore('ibid-wikis', 'wikis');
