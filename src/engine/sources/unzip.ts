import { sum } from '../collections';
import { IbidError } from '../errors';
import { unpackZip, type ZipEntry } from '../folder/zip';
import type { ExtractOptions } from './extracted';
import { LIMITS, tooLarge } from './limits';

/** The files of an archive, which is refused by the sizes that it declares before any is unpacked. */
export async function filesIn(bytes: Uint8Array, { name, archive }: ExtractOptions): Promise<ZipEntry[]> {
  const files = await unpackZip(bytes, name, 'corrupt');
  const used = archive?.used ?? { bytes: 0, entries: 0 };
  used.bytes += sum(files, ({ size }) => size);
  used.entries += files.length;
  if (used.entries > LIMITS.archiveEntries) throw tooLarge(name, `it holds over ${LIMITS.archiveEntries} files`);
  if (used.bytes > LIMITS.archiveBytes) throw tooLarge(name, `it unpacks to over ${LIMITS.archiveBytes / 2 ** 20} MB`);
  if (files.some(({ isEncrypted }) => isEncrypted))
    throw new IbidError('encrypted', `${name} is protected by a password. Unpack it, and add its files.`);
  return files;
}
