import { BlobReader, BlobWriter, configure, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { IbidError } from '../errors';

// The engine is in a worker already, and the page's security policy allows no worker made from a blob.
configure({ useWebWorkers: false });

export interface ZipEntry {
  path: string;
  /** Unpacked, as the archive declares it. Reading more than this fails. */
  size: number;
  read: () => Promise<Blob>;
}

export async function packZip(files: AsyncIterable<[string, File]> | [string, File][]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'));
  for await (const [path, data] of files) await zip.add(path, new BlobReader(data));
  return zip.close();
}

/** The files of an archive. It is refused whole if any name leads out of it. */
export async function unpackZip(archive: Blob, name: string): Promise<ZipEntry[]> {
  const refuse = (error: unknown): never => {
    throw new IbidError('bad_archive', `${name} is damaged, or is not a zip archive: ${(error as Error).message}.`);
  };
  const reader = new ZipReader(new BlobReader(archive), { checkCrc32: true, filenameValidation: 'tolerant' });
  const entries = await reader.getEntries().catch(refuse);
  return entries.flatMap((entry) => {
    const path = entry.filename.replaceAll('\\', '/');
    if (/^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(path)) {
      throw new IbidError('unsafe_archive', `${name} is refused: its entry “${path}” leads outside the folder.`);
    }
    if (entry.directory) return [];
    return { path, size: entry.uncompressedSize, read: () => entry.getData<Blob>(new BlobWriter()).catch(refuse) };
  });
}
