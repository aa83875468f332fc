import { IbidError } from '../errors';
import { extensionOf } from '../folder/paths';
import type { Extracted, ExtractOptions } from './extracted';

export const MAX_FILE_BYTES = 200 * 1024 * 1024;
const MAX_TEXT_LENGTH = 20_000_000;

type Reader = (bytes: Uint8Array, options: ExtractOptions) => Extracted | Promise<Extracted>;

/** Each format is one file, loaded on first use. */
const FORMATS: Record<string, { extensions: string[]; load: () => Promise<{ read: Reader }> }> = {
  pdf: { extensions: ['pdf'], load: () => import('./formats/pdf') },
  markdown: { extensions: ['md', 'markdown'], load: () => import('./formats/markdown') },
  text: { extensions: ['txt', 'text', ''], load: () => import('./formats/text') },
};

function formatOf(name: string, bytes: Uint8Array): string {
  if (String.fromCharCode(...bytes.subarray(0, 5)) === '%PDF-') return 'pdf';
  const extension = extensionOf(name);
  const format = Object.keys(FORMATS).find((key) => FORMATS[key]!.extensions.includes(extension));
  if (!format)
    throw new IbidError(
      'unsupported_format',
      `${name}: Ibid cannot read .${extension} files. It reads PDF, Markdown and text.`,
    );
  return format;
}

export async function extract(file: Blob, options: ExtractOptions): Promise<Extracted> {
  const { name } = options;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const format = formatOf(name, bytes);
  const extracted = await (await FORMATS[format]!.load()).read(bytes, options);
  if (extracted.text.length > MAX_TEXT_LENGTH) {
    throw new IbidError(
      'too_large',
      `${name} is too large: it holds over ${MAX_TEXT_LENGTH / 1e6} million characters. Split it.`,
    );
  }
  return { ...extracted, facts: { ...extracted.facts, format } };
}
