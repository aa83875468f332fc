import { baseName, extensionOf } from '../../folder/paths';
import { decodePath } from '../../markdown/citations';
import type { Extracted } from '../extracted';
import { formatOfExtension } from '../identify';
import type { Download } from './download';

/** A page as it was fetched, to be kept as a file. */
export interface Snapshot {
  body: Blob;
  /** Empty where only the bytes can tell the format. */
  extension: string;
  /** What the address or an API says about it, which outranks what the file says. */
  facts?: Extracted['facts'];
}

const EXTENSIONS: Record<string, string> = {
  'text/html': 'html',
  'application/xhtml+xml': 'html',
  'application/pdf': 'pdf',
  'text/markdown': 'md',
  'text/csv': 'csv',
  'text/vtt': 'vtt',
  'application/json': 'json',
  'image/png': 'png',
  'image/jpeg': 'jpg',
};

export function snapshotOf({ url, type, body }: Download): Snapshot {
  const named = extensionOf(baseName(decodePath(new URL(url).pathname)));
  const fallback = type === 'text/plain' ? 'txt' : '';
  return { body, extension: EXTENSIONS[type] ?? (formatOfExtension(named) ? named : fallback) };
}

/** An article that an API gave as a fragment of HTML. */
export function htmlSnapshot(title: string, html: string, facts: Extracted['facts']): Snapshot {
  const escaped = title.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const page = `<!doctype html>\n<html><head><meta charset="utf-8"><title>${escaped}</title></head><body><article>${html}</article></body></html>\n`;
  return { body: new Blob([page]), extension: 'html', facts: { title, ...facts } };
}
