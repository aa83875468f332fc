import pLimit from 'p-limit';
import { z } from 'zod';
import { IbidError } from '../errors';
import { LAYOUT } from '../folder/layout';
import { baseName, resolvePath } from '../folder/paths';
import { safeFileName } from '../folder/safe-names';
import { packZip } from '../folder/zip';
import { hashFile, timeOrderedId } from '../text/hash';
import type { Wiki } from '../wiki';
import { type FormatName, FORMATS } from './formats';
import { type ExportFiles, type ExportOptions, takeSnapshot } from './snapshot';

const PARALLEL_WRITES = 8;
const manifestFile = z.array(z.tuple([z.string(), z.string()]));

async function filesOf(wiki: Wiki, format: FormatName, options: ExportOptions): Promise<ExportFiles> {
  const { load, isForPublishing } = FORMATS[format];
  await wiki.writer.idle();
  await wiki.indexer.scan();
  const snapshot = await takeSnapshot(wiki, options, isForPublishing);
  if (snapshot.pages.length === 0) {
    const which = options.status ? ` with the status ${options.status.join(' or ')}` : '';
    throw new IbidError('nothing_to_export', `The wiki has no page${which} to export.`);
  }
  return (await load()).render(snapshot);
}

/** The hash of each file that the last export wrote. With a damaged list, every file counts as someone's own. */
async function lastWritten({ folder }: Wiki, manifest: string): Promise<Map<string, string>> {
  try {
    const entries = manifestFile.parse(JSON.parse((await (await folder.read(manifest))?.text()) ?? '[]'));
    return new Map(entries.filter(([path]) => resolvePath('', path) === path));
  } catch {
    return new Map();
  }
}

/**
 * Writes under `exports/<format>/`, and takes away what the last export wrote and this one lacks, so that a page
 * that was withheld since does not linger. A file that someone has edited there is first set aside.
 */
export async function writeExport(
  wiki: Wiki,
  format: FormatName,
  options: ExportOptions,
): Promise<{ files: string[]; setAside: string[] }> {
  const { folder } = wiki;
  const files = await filesOf(wiki, format, options);
  const [directory, manifest] = [`exports/${format}`, `exports/.${format}.json`];
  const before = await lastWritten(wiki, manifest);
  const written = new Map<string, string>();
  const aside = `${LAYOUT.removed}/${timeOrderedId(wiki.now())}`;
  const setAside: string[] = [];
  await pLimit(PARALLEL_WRITES).map(new Set([...files.keys(), ...before.keys()]), async (name) => {
    const path = `${directory}/${name}`;
    const data = files.has(name) ? new Blob([files.get(name)!]) : undefined;
    if (data) written.set(name, await hashFile(data));
    const present = await folder.read(path);
    const hash = present && (await hashFile(present));
    if (hash === written.get(name)) return;
    if (present?.size && hash !== before.get(name)) {
      await folder.write(`${aside}/${path}`, present);
      setAside.push(`${aside}/${path}`);
    }
    await (data ? folder.write(path, data) : folder.remove(path));
  });
  await folder.write(manifest, JSON.stringify([...written]));
  return { files: [...files.keys()].map((name) => `${directory}/${name}`), setAside };
}

/** The export as one file, zipped if it has several. Nothing is written. */
export async function packExport(wiki: Wiki, format: FormatName, options: ExportOptions): Promise<File> {
  const files = [...(await filesOf(wiki, format, options))].map(([path, data]): [string, File] => [
    path,
    new File([data], baseName(path)),
  ]);
  if (files.length === 1) return files[0]![1];
  return new File([await packZip(files)], `${safeFileName(`${wiki.folder.name} ${format}`)}.zip`);
}
