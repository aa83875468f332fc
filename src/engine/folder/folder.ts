import { IbidError } from '../errors';

export interface FolderEntry {
  name: string;
  /** Absent for a directory. Resolves to undefined if the file has gone since it was listed. */
  read?: () => Promise<File | undefined>;
}

/**
 * The user's folder, by paths relative to its root. A missing file is `undefined` or an empty list;
 * a missing or forbidden root is always an error, so that it is never read as a deletion.
 */
export interface Folder {
  readonly name: string;
  read(path: string): Promise<File | undefined>;
  /** Replaces the file atomically, creating its directories. */
  write(path: string, data: string | Blob): Promise<void>;
  remove(path: string): Promise<void>;
  list(path: string): Promise<FolderEntry[]>;
}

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
