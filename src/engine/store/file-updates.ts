/** What the cache must do to follow one file of the folder. */
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { isData, isMarkdown } from '../folder/paths';
import { hashFile } from '../text/hash';
import type { Database, SqlValue } from './database';
import { indexData, indexMarkdown, indexSource, removeDocument } from './documents';
import { readSourceText } from './source-text';
import { findSource, type Source } from './sources';

/** A write to the cache, prepared while reading so that a batch of them is one transaction. */
export type Update = (() => void) | undefined;

export const MAX_NOTE_BYTES = 8 * 1024 * 1024;
const MAX_DATA_BYTES = 1024 * 1024;

export const stampOf = (file: File): string => `${file.size}:${file.lastModified}`;

export function isUnder(path: string, directory: string): boolean {
  return !directory || `${path}/`.startsWith(`${directory}/`);
}

async function originalUpdate(
  db: Database,
  path: string,
  file: File | undefined,
  source: Source | undefined,
  force: boolean,
): Promise<Update> {
  const known = db.one<{ stamp: string; hash: string | null }>('SELECT * FROM originals WHERE path = ?', path);
  const write =
    (sql: string, ...values: SqlValue[]) =>
    (): void => {
      db.run(sql, ...values);
      db.revisions.raise('originals');
    };
  if (!file || !(source || isUnder(path, LAYOUT.sources))) {
    return known && write('DELETE FROM originals WHERE path = ?', path);
  }
  if (!force && known?.stamp === stampOf(file) && !known.hash === !source) return undefined;
  const hash = source ? await hashFile(file) : null;
  return write('INSERT OR REPLACE INTO originals VALUES (?, ?, ?)', path, stampOf(file), hash);
}

async function documentUpdate(
  folder: Folder,
  db: Database,
  path: string,
  file: File | undefined,
  source: Source | undefined,
  force: boolean,
): Promise<Update> {
  const known = db.value<string>('SELECT stamp FROM documents WHERE path = ?', path);
  // A file that was not added yet, or has changed since, has been indexed from its bytes.
  if (file && known === `unadded ${stampOf(file)}` && !(source && force)) return undefined;
  if (source) {
    if (known === source.text) return undefined;
    const text = await readSourceText(folder, source.text);
    return () => indexSource(db, path, source.facts.title, text, source.text);
  }
  const largest = isMarkdown(path) ? MAX_NOTE_BYTES : isData(path) ? MAX_DATA_BYTES : -1;
  if (!file || file.size > largest) return known ? () => removeDocument(db, path) : undefined;
  if (!force && known === stampOf(file)) return undefined;
  const text = await file.text();
  return () => (isData(path) ? indexData : indexMarkdown)(db, path, text, stampOf(file));
}

/** `file` is undefined if it has gone. With `force`, it is read even if its size and time are the same. */
export async function updatesFor(
  folder: Folder,
  db: Database,
  path: string,
  file: File | undefined,
  force: boolean,
): Promise<(() => void)[]> {
  const source = findSource(db, path);
  const updates = [
    await originalUpdate(db, path, file, source, force),
    await documentUpdate(folder, db, path, file, source, force),
  ];
  return updates.filter((update) => update !== undefined);
}
