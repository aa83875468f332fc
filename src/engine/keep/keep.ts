/** Stage 0: store the original and its text. The source is searchable from here, before any model call. */
import { removedPathOf } from '../changes/undo';
import { hasCode, IbidError } from '../errors';
import { LAYOUT } from '../folder/layout';
import { baseName, checkedPath } from '../folder/paths';
import { numberedPath, safeFileName } from '../folder/safe-names';
import { checkSize } from '../sources/limits';
import type { SourceFacts } from '../store/events';
import { writeSourceText } from '../store/source-text';
import { findSource, findSourceByHash, type Source } from '../store/sources';
import { hashFile } from '../text/hash';
import type { Wiki } from '../wiki';
import { type Original, readOriginal, type ReadOptions } from './read-original';

export interface KeepOptions extends ReadOptions {
  actor: string;
  /** What to do if `sources/` has other bytes under this name. Unset, the caller is asked, by `name_taken`. */
  ifNameTaken?: 'replace' | 'keep-both';
  /** The file's text, if the caller has read it already. */
  original?: Original;
}

async function checkedHash(file: Blob, name: string): Promise<string> {
  if (file.size === 0) throw new IbidError('empty_source', `${name} is empty.`);
  checkSize(name, file.size);
  return hashFile(file);
}

async function unchangedSource(wiki: Wiki, hash: string): Promise<Source | undefined> {
  const source = findSourceByHash(wiki.db, hash);
  const isWhole =
    source && (await wiki.folder.read(source.path)) && (await wiki.folder.read(`${LAYOUT.text}/${source.text}.json`));
  return isWhole ? source : undefined;
}

/** Asking for OCR reads a source again if it has scanned pages that were passed over. */
function readsMore({ facts }: Source, { ocr }: KeepOptions): boolean {
  return !!facts.hasScans && !!ocr && ocr !== 'off';
}

async function extractText(
  wiki: Wiki,
  file: Blob,
  name: string,
  options: KeepOptions,
): Promise<{ text: string; facts: SourceFacts }> {
  const original = options.original ?? (await readOriginal(wiki, file, name, options));
  return { text: await writeSourceText(wiki.folder, original), facts: original.facts };
}

/** Takes a file that is in the folder already as a source, where it stands. */
export async function keepInPlace(wiki: Wiki, given: string, options: KeepOptions): Promise<Source> {
  const path = checkedPath(given);
  const file = await wiki.folder.read(path);
  if (!file) throw new IbidError('not_found', `There is no file at ${path}.`);
  if (wiki.db.one(`SELECT 1 FROM events WHERE page = ? AND type = 'written'`, path)) {
    throw new IbidError('invalid_path', `${path} is a compiled page, and cannot be its own evidence.`);
  }
  const hash = await checkedHash(file, baseName(path));
  const known = findSource(wiki.db, path);
  const unchanged = await unchangedSource(wiki, hash);
  if (unchanged && (!known || unchanged.path === path) && !readsMore(unchanged, options)) return unchanged;
  const { url, fetched } = unchanged?.facts ?? {};
  const kept = await extractText(wiki, file, baseName(path), { facts: { url, fetched }, ...options });
  await wiki.writer.change(
    { reason: `${known ? 'Update' : 'Add'} ${baseName(path)}`, actor: options.actor },
    (workspace) => {
      workspace.events.push({ type: 'kept', source: path, hash, ...kept });
    },
  );
  return findSource(wiki.db, path)!;
}

/** The path for a new original, and the file that it replaces. Names are compared without case. */
async function placeFor(
  { db, folder }: Wiki,
  name: string,
  ifNameTaken: KeepOptions['ifNameTaken'],
): Promise<{ path: string; replaced?: File }> {
  const indexed = db.array<string>('SELECT json_group_array(path) FROM originals');
  const wanted = `${LAYOUT.sources}/${safeFileName(name)}`;
  for (let n = 1; ; n++) {
    const path = numberedPath(wanted, n);
    const folded = path.toLowerCase();
    const holder = indexed.find((other) => other.toLowerCase() === folded) ?? path;
    const replaced = (await folder.read(holder)) ?? (await folder.read(path));
    if (!replaced) return { path };
    if (ifNameTaken === 'replace') return { path: `${LAYOUT.sources}/${replaced.name}`, replaced };
    if (!ifNameTaken) throw new IbidError('name_taken', `The wiki has a different file named ${replaced.name}.`);
  }
}

/** Copies a file into `sources/`. A file that the wiki has already, under any name, costs nothing. */
export async function keepCopy(wiki: Wiki, file: Blob, name: string, options: KeepOptions): Promise<Source> {
  const hash = await checkedHash(file, name);
  const unchanged = await unchangedSource(wiki, hash);
  if (unchanged) return readsMore(unchanged, options) ? keepInPlace(wiki, unchanged.path, options) : unchanged;
  const namesake = `${LAYOUT.sources}/${safeFileName(name)}`;
  const present = await wiki.folder.read(namesake);
  if (present?.size === file.size && (await hashFile(present)) === hash) return keepInPlace(wiki, namesake, options);

  await placeFor(wiki, name, options.ifNameTaken);
  const kept = await extractText(wiki, file, name, options);
  const incoming = `${LAYOUT.incoming}/${hash.slice(0, 16)}`;
  try {
    await wiki.writer.change({ reason: `Add ${name}`, actor: options.actor }, async (workspace) => {
      if (await unchangedSource(wiki, hash)) throw new IbidError('already_kept', 'It was added twice at once.');
      const { path, replaced } = await placeFor(wiki, name, options.ifNameTaken);
      await wiki.folder.write(incoming, file);
      if (replaced) workspace.moves.push({ from: path, to: await removedPathOf(path, replaced) });
      workspace.moves.push({ from: incoming, to: path });
      workspace.events.push({ type: 'kept', source: path, hash, ...kept });
    });
  } catch (error) {
    if (!hasCode(error, 'already_kept')) throw error;
  }
  return findSourceByHash(wiki.db, hash)!;
}
