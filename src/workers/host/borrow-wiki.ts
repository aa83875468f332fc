import { get } from 'idb-keyval';
import { failureOf, IbidError } from '../../engine/errors';
import { HandleFolder } from '../../engine/folder/handle-folder';
import type { Host } from '../../engine/operations/session';
import { openCache } from './cache-database';
import { KNOWN_WIKIS, type KnownWiki } from './known-wikis';

export const borrowWiki: Host['borrow'] = async (id) => {
  const wiki = await get<KnownWiki>(id, KNOWN_WIKIS);
  if (!wiki) throw new IbidError('not_found', 'This browser no longer knows one of the wikis that were picked.');
  const folder = new HandleFolder(wiki.handle, wiki.name);
  // Under its own code, this would be taken for trouble with the wiki that is open.
  await folder.list('.ibid').catch((error: unknown) => {
    throw new IbidError('not_found', `${failureOf(error).message} Open that wiki once, then ask again.`);
  });
  return { folder, db: await openCache(id) };
};
