import { IbidError } from '../../engine/errors';
import { LIMITS } from '../../engine/sources/limits';
import type { Incoming } from './adding';

const CLUTTER = /^(\.|~\$|node_modules$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;

/** Two files in one folder tree may share a name, and neither is a new version of the other. */
const fromFolder = (file: File): Incoming => ({ file, ifNameTaken: 'keep-both' });

function checkCount(count: number): void {
  if (count > LIMITS.archiveEntries)
    throw new IbidError(
      'too_large',
      `That folder holds over ${LIMITS.archiveEntries} files. Add its parts one by one.`,
    );
}

async function collect(directory: FileSystemDirectoryEntry, found: Incoming[]): Promise<void> {
  const reader = directory.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries: FileSystemEntry[] = [];
  for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    if (CLUTTER.test(entry.name)) continue;
    if (entry.isDirectory) await collect(entry as FileSystemDirectoryEntry, found);
    else
      found.push(
        fromFolder(await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))),
      );
    checkCount(found.length);
  }
}

/** One a line. Words around an address, as in a list of Markdown links, are passed over. */
export function addressesIn(text: string): Incoming[] {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
  const found = lines.flatMap(
    (line) => /\]\((https?:\S+)\)/.exec(line)?.[1] ?? line.match(/https?:\/\/[^\s<>"]+/g) ?? line,
  );
  return [...new Set(found)].map((url) => ({ url }));
}

/** The files, folders or links of a drop. Call it during the event: afterwards the browser empties `transfer`. */
export async function droppedItems(transfer: DataTransfer): Promise<Incoming[]> {
  const given = [...transfer.items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  if (given.length === 0) return addressesIn(transfer.getData('text/uri-list'));
  const found: Incoming[] = [];
  for (const [entry, file] of given) {
    if (entry?.isDirectory) await collect(entry as FileSystemDirectoryEntry, found);
    else if (file) found.push({ file });
  }
  if (found.length === 0) throw new IbidError('empty_source', 'That folder holds no files.');
  return found;
}

export function pickedItems(files: File[]): Incoming[] {
  const wanted = files.filter(
    ({ webkitRelativePath }) =>
      !webkitRelativePath
        .split('/')
        .slice(1)
        .some((name) => CLUTTER.test(name)),
  );
  checkCount(wanted.length);
  return wanted.map((file) => (file.webkitRelativePath ? fromFolder(file) : { file }));
}
