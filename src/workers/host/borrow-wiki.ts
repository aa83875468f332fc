import { createStore, get } from 'idb-keyval';
import { IbidError } from '../../engine/errors';
import { HandleFolder } from '../../engine/folder/handle-folder';
import type { Host } from '../../engine/operations/session';
import { openCache } from './cache-database';

/** The list that the start screen keeps. */
const knownWikis = createStore('ibid-wikis', 'wikis');

export const borrowWiki: Host['borrow'] = async (id) => {
  const wiki = await get<{ name: string; handle: FileSystemDirectoryHandle }>(id, knownWikis);
  if (!wiki) throw new IbidError('not_found', 'This browser no longer knows one of the wikis that were picked.');
  return { folder: new HandleFolder(wiki.handle, wiki.name), db: await openCache(id) };
};
