import { extensionOf, stemOf, withoutExtension } from './paths';

const MAX_STEM_BYTES = 120;
const DEVICE_NAME = /^(con|prn|aux|nul|clock\$|com\d|lpt\d)(?=\.|$)/i;

function fitted(stem: string): string {
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES));
  const trimmed = stem.slice(0, read).replace(/^[\s.~-]+|[\s.~-]+$/g, '');
  return trimmed.replace(DEVICE_NAME, '$1_') || 'untitled';
}

/** A name that every file system, and Chromium's own filter, accepts. */
export function safeFileName(name: string): string {
  const cleaned = name
    .normalize('NFC')
    .replace(/\p{C}/gu, '')
    .replace(/[:?*"<>|\\/]/g, '-')
    .trim();
  const extension = extensionOf(cleaned);
  if (!extension || /^(lnk|url|scf|local)$/.test(extension)) return fitted(stemOf(cleaned));
  return fitted(stemOf(cleaned)) + cleaned.slice(-extension.length - 1);
}

/** A page's file stem. Letters of every script are kept. */
export function slugOf(title: string): string {
  const spelled = title.normalize('NFC').toLowerCase().replace(/['’]/g, '');
  return fitted(spelled.replace(/(?<=\p{L})\+\+/gu, 'pp').replace(/[^\p{L}\p{M}\p{N}]+/gu, '-'));
}

/** `path` itself for 1, then `stem-2.ext`, `stem-3.ext`… */
export function numberedPath(path: string, n: number): string {
  const stem = withoutExtension(path);
  return n === 1 ? path : `${stem}-${n}${path.slice(stem.length)}`;
}

/** The first numbered path that is free. */
export function freePath(path: string, isTaken: (path: string) => boolean): string {
  let n = 1;
  while (isTaken(numberedPath(path, n))) n++;
  return numberedPath(path, n);
}
