import { hasCode, IbidError } from '../errors';

export interface FolderEntry {
  name: string;
  /** Absent for a directory. Resolves to undefined if the file has gone since it was listed. */
  read?: () => Promise<File | undefined>;
}

/** Runs at the last moment before a file is replaced or removed. If it throws, the file stays as it is. */
export type LastCheck = () => Promise<void>;

/**
 * The user's folder, by paths relative to its root. A missing file is `undefined` or an empty list;
 * a missing or forbidden root is always an error, so that it is never read as a deletion.
 */
export interface Folder {
  readonly name: string;
  read(path: string): Promise<File | undefined>;
  /** Replaces the file atomically, creating its directories. */
  write(path: string, data: string | Blob, lastCheck?: LastCheck): Promise<void>;
  remove(path: string, lastCheck?: LastCheck): Promise<void>;
  list(path: string): Promise<FolderEntry[]>;
}

const UPDATE_ATTEMPTS = 10;
const exactUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A file's text for editing: writing it back gives the same bytes. Null if there is no such file. */
export async function readExactText(folder: Folder, path: string): Promise<string | null> {
  const bytes = await (await folder.read(path))?.arrayBuffer();
  try {
    return bytes ? exactUtf8.decode(bytes) : null;
  } catch {
    throw new IbidError('not_utf8', `${path} is not saved as UTF-8, so Ibid will not edit it. Save it as UTF-8.`);
  }
}

/**
 * Replaces a file's text by what `update` makes of it; null is no file. Browsers cannot lock a file, so it is read
 * again just before it is replaced, and `update` runs again if another program has saved it meanwhile.
 */
export async function updateText(
  folder: Folder,
  path: string,
  update: (current: string | null) => string | null,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const current = await readExactText(folder, path);
    const text = update(current);
    if (text === current) return;
    const assertUnchanged = async (): Promise<void> => {
      // A new file exists, empty, from the start of its write.
      if (((await readExactText(folder, path)) ?? '') === (current ?? '')) return;
      throw new IbidError('file_busy', `Another program keeps saving ${path}. Try again once it has stopped.`);
    };
    try {
      return await (text === null ? folder.remove(path, assertUnchanged) : folder.write(path, text, assertUnchanged));
    } catch (error) {
      if (!hasCode(error, 'file_busy') || attempt === UPDATE_ATTEMPTS) throw error;
    }
  }
}
