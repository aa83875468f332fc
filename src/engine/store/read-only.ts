/** A wiki whose format is newer than this Ibid's can be read, and gets no write of any kind. */
import { hasCode, IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { FORMAT_VERSION } from './history';

/** Only the version is read: the rest of a newer configuration may mean nothing to this Ibid. */
export async function isNewerFormat(config: Blob | undefined): Promise<boolean> {
  return Number(/^format\s*=\s*(\d+)/m.exec((await config?.text()) ?? '')?.[1]) > FORMAT_VERSION;
}

export async function assertWritable(folder: Folder): Promise<void> {
  if (await isNewerFormat(await folder.read(LAYOUT.config))) {
    throw new IbidError('read_only', 'This wiki was written by a newer Ibid, so it is read-only here. Update Ibid.');
  }
}

/** The version is checked at each write, since a sync can raise it while the wiki is open. */
export function guarded(folder: Folder): Folder {
  return {
    name: folder.name,
    read: (path) => folder.read(path),
    list: (path) => folder.list(path),
    write: (...args) => assertWritable(folder).then(() => folder.write(...args)),
    remove: (...args) => assertWritable(folder).then(() => folder.remove(...args)),
  };
}

/** For a `catch` around a write that an answer can do without. */
export function unlessReadOnly(error: unknown): undefined {
  if (!hasCode(error, 'read_only')) throw error;
  return undefined;
}
