/** A whole wiki as one zip archive: notes, pages, originals and `.ibid/`, each byte for byte. */
import { removeSwapFiles } from '../changes/leftovers';
import { sum, unique } from '../collections';
import { hasCode, IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { segmentsOf } from '../folder/paths';
import { safeFileName } from '../folder/safe-names';
import { packZip, unpackZip } from '../folder/zip';
import { isNewerFormat } from '../store/read-only';
import { hashFile, hashText } from '../text/hash';
import { plural } from '../text/words';
import { today, type Wiki } from '../wiki';

export interface Restored {
  files: number;
  leftOut: string[];
}

const MAX_RESTORED_BYTES = 8 * 2 ** 30;

/** Other tools' dot-files hold credentials and code that they would run, so they travel in neither direction. */
function belongs(path: string): boolean {
  const segments = segmentsOf(path);
  const isForeign = (name: string, depth: number): boolean =>
    name === 'node_modules' || (name.startsWith('.') && name !== '.gitignore' && (depth > 0 || name !== '.ibid'));
  return segments[0] !== 'exports' && !path.endsWith('.crswap') && !segments.some(isForeign);
}

export async function backUp(wiki: Wiki): Promise<{ file: File; files: number; leftOut: string[] }> {
  const leftOut: string[] = [];
  let files = 0;
  async function* filesUnder(directory: string): AsyncGenerator<[string, File]> {
    for (const { name, read } of await wiki.folder.list(directory)) {
      const path = directory ? `${directory}/${name}` : name;
      if (!belongs(path)) leftOut.push(path);
      else if (!read) yield* filesUnder(path);
      else {
        const file = await read();
        if (!file) continue;
        files++;
        yield [path, file];
      }
    }
  }
  const latestChange = (): string | undefined => wiki.db.value('SELECT max(id) FROM changes');
  await wiki.writer.idle();
  const before = latestChange();
  const zip = await packZip(filesUnder(''));
  await wiki.writer.idle();
  if (latestChange() !== before) {
    throw new IbidError('busy', 'The wiki changed while it was being backed up. Let its work finish, and try again.');
  }
  const name = `${safeFileName(`${wiki.folder.name} ${today(wiki)}`)}.zip`;
  return { file: new File([zip], name, { type: zip.type }), files, leftOut };
}

/** Unpacks and checks every file, so that a bad archive is refused before anything is written. */
export async function readBackup(archive: File): Promise<{ files: Map<string, Blob>; leftOut: string[] }> {
  const entries = await unpackZip(archive, archive.name);
  const stray = entries.find(({ path }) => /^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(path));
  if (stray)
    throw new IbidError(
      'unsafe_archive',
      `${archive.name} is refused: its entry “${stray.path}” leads outside the folder.`,
    );
  const wanted = entries.filter(({ path }) => belongs(path));
  if (wanted.length === 0) throw new IbidError('bad_archive', `${archive.name} holds no wiki.`);
  if (unique(wanted.map(({ path }) => path)).length < wanted.length) {
    throw new IbidError('bad_archive', `${archive.name} holds two files with one name.`);
  }
  if (sum(wanted, ({ size }) => size) > MAX_RESTORED_BYTES) {
    throw new IbidError('too_large', `${archive.name} unpacks to over ${MAX_RESTORED_BYTES / 2 ** 30} GB.`);
  }
  const files = new Map<string, Blob>();
  for (const { path, read } of wanted) files.set(path, new Blob([await read()]));
  if (await isNewerFormat(files.get(LAYOUT.config))) {
    throw new IbidError('newer_version', `${archive.name} was made by a newer Ibid. Update Ibid, then restore it.`);
  }
  return { files, leftOut: entries.map(({ path }) => path).filter((path) => !files.has(path)) };
}

/** Refuses to restore over other bytes. */
async function assertNoClash(folder: Folder, files: Map<string, Blob>): Promise<void> {
  const different: string[] = [];
  for (const [path, data] of files) {
    const present = await folder.read(path).catch((error: unknown) => {
      if (!hasCode(error, 'invalid_path')) throw error;
    });
    if (present?.size && (await hashFile(present)) !== (await hashFile(data))) different.push(path);
  }
  if (different.length === 0) return;
  throw new IbidError(
    'not_empty',
    `Restoring would overwrite ${plural(different.length, 'file')}, such as ${different[0]}. Restore into an empty folder.`,
  );
}

/** The archive is first copied into the folder, so that a job can finish unpacking it after any interruption. */
export async function restore(wiki: Wiki, archive: File): Promise<Restored> {
  await assertNoClash(wiki.folder, (await readBackup(archive)).files);
  const copy = `${LAYOUT.incoming}/${hashText(`${archive.name} ${archive.size}`)}.zip`;
  await wiki.folder.write(copy, archive);
  return wiki.jobs.run('restore', `Restore ${archive.name}`, { copy });
}

/** Overwrites nothing, and so can be repeated. The copy goes last: without it, there is nothing left to do. */
export async function unpackCopy({ folder, indexer }: Wiki, copy: string): Promise<Restored> {
  const archive = await folder.read(copy);
  const { files, leftOut } = archive ? await readBackup(archive) : { files: new Map<string, Blob>(), leftOut: [] };
  const isHistory = ([path]: [string, Blob]): number => Number(path.startsWith(`${LAYOUT.changes}/`));
  let restored = 0;
  // History goes last: a scan that meets it then finds every file that it speaks of.
  for (const [path, data] of [...files].sort((a, b) => isHistory(a) - isHistory(b))) {
    try {
      const present = await folder.read(path);
      // A write that was killed leaves a new file empty.
      if (present?.size === 0) await removeSwapFiles(folder, [path]);
      if (!present?.size) await folder.write(path, data);
      restored++;
    } catch (error) {
      // A wiki kept in a browser can hold names that a folder on disk refuses.
      if (!hasCode(error, 'invalid_path')) throw error;
      leftOut.push(path);
    }
  }
  await indexer.scan();
  await folder.remove(copy);
  return { files: restored, leftOut };
}
