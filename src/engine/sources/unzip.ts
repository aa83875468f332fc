import { unzipSync, type UnzipFileInfo } from 'fflate';
import { IbidError } from '../errors';
import type { ExtractOptions } from './extracted';
import { LIMITS, tooLarge } from './limits';

/** Lists an archive without unpacking it. */
export function entriesOf(bytes: Uint8Array, name: string): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
  } catch (error) {
    throw new IbidError('corrupt', `${name} is corrupt, or was cut short: ${(error as Error).message}`);
  }
  return entries;
}

/** Refuses an archive by the sizes that it declares. No entry is ever unpacked past its declared size. */
export function checkExpansion(bytes: Uint8Array, { name, archive }: ExtractOptions): void {
  const used = archive?.used ?? { bytes: 0, entries: 0 };
  for (const { originalSize } of entriesOf(bytes, name)) {
    used.bytes += originalSize;
    used.entries++;
  }
  if (used.entries > LIMITS.archiveEntries) throw tooLarge(name, `it holds over ${LIMITS.archiveEntries} files`);
  if (used.bytes > LIMITS.archiveBytes) throw tooLarge(name, `it unpacks to over ${LIMITS.archiveBytes / 2 ** 20} MB`);
}

export function unzip(
  bytes: Uint8Array,
  options: ExtractOptions,
  isWanted: (path: string) => boolean,
): Map<string, Uint8Array> {
  checkExpansion(bytes, options);
  const isEncrypted = (bytes[6]! & 1) === 1;
  if (isEncrypted)
    throw new IbidError('encrypted', `${options.name} is protected by a password. Unpack it, and add its files.`);
  return new Map(Object.entries(unzipSync(bytes, { filter: ({ name }) => !name.endsWith('/') && isWanted(name) })));
}
