import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { IbidError } from '../errors';

// The engine is in a worker already, and the page's security policy allows no worker made from a blob.
configure({ useWebWorkers: false });

export interface ZipEntry {
  /** As the archive gives it, so it may lead out of any folder. */
  path: string;
  /** Unpacked, as the archive declares it. Reading more than this fails. */
  size: number;
  isEncrypted: boolean;
  read: () => Promise<Uint8Array<ArrayBuffer>>;
}

export async function packZip(files: AsyncIterable<[string, File]> | [string, File][]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'));
  for await (const [path, data] of files) await zip.add(path, new BlobReader(data));
  return zip.close();
}

/** Lists the files of an archive, and unpacks none until it is read. Damage rejects with `code`. */
export async function unpackZip(
  archive: Blob | Uint8Array,
  name: string,
  code: string = 'bad_archive',
): Promise<ZipEntry[]> {
  const refuse = (error: unknown): never => {
    throw new IbidError(
      code,
      `${name} is damaged, was cut short, or is not a zip archive: ${(error as Error).message}.`,
    );
  };
  const data = archive instanceof Blob ? new BlobReader(archive) : new Uint8ArrayReader(archive);
  const reader = new ZipReader(data, { checkCrc32: true, filenameValidation: 'tolerant' });
  const entries = await reader.getEntries().catch(refuse);
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    return {
      path: entry.filename.replaceAll('\\', '/'),
      size: entry.uncompressedSize,
      isEncrypted: entry.encrypted,
      read: () => entry.getData<Uint8Array<ArrayBuffer>>(new Uint8ArrayWriter()).catch(refuse),
    };
  });
}
