/** The wikis that this browser knows. The page keeps the list, and the engine's worker reads it. */
import { createStore } from 'idb-keyval';

export interface KnownWiki {
  id: string;
  name: string;
  handle: FileSystemDirectoryHandle;
  /** Kept in the browser's private storage, and not in a folder of the user's. */
  inBrowser: boolean;
  openedAt: number;
}

/** By id. */
export const KNOWN_WIKIS = createStore('ibid-wikis', 'wikis');
