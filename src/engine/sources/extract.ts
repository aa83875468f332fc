import { IbidError } from '../errors';
import { extensionOf } from '../folder/paths';
import type { Extracted, ExtractOptions } from './extracted';
import { type Format, formatOfExtension, formatOfSignature, formatOfText } from './identify';
import { checkLength, checkSize } from './limits';

type Reader = (bytes: Uint8Array, options: ExtractOptions) => Extracted | Promise<Extracted>;

/** Each format is one file, loaded on first use. */
const READERS = import.meta.glob<Reader>('./formats/*.ts', { import: 'read' });
const BINARY: Format[] = ['pdf', 'docx', 'pptx', 'epub', 'archive', 'image'];
const SNIFFED_BYTES = 4096;

/** What a file is comes from its bytes first, since its extension may be missing or wrong. */
async function formatOf(name: string, bytes: Uint8Array): Promise<Format> {
  const named = formatOfExtension(extensionOf(name));
  const signed = await formatOfSignature(bytes, name);
  if (signed) return signed;
  if (named && named !== 'pdf' && BINARY.includes(named))
    throw new IbidError('corrupt', `${name} is corrupt, or not what its extension says.`);
  if (named && named !== 'spreadsheet') return named;
  // An ending such as ".03642" or ".final draft" is part of the name.
  if (!named && /^[a-z][a-z\d]{0,5}$/.test(extensionOf(name))) {
    const advice = 'Save it as PDF, DOCX, HTML or text.';
    throw new IbidError('unsupported_format', `${name}: Ibid cannot read .${extensionOf(name)} files. ${advice}`);
  }
  const { decodeText } = await import('./decode');
  const found = formatOfText(decodeText(bytes, name).slice(0, SNIFFED_BYTES));
  // Many programs export HTML or delimited text under the name .xls.
  if (named && found !== 'html' && found !== 'csv')
    throw new IbidError('corrupt', `${name} is corrupt, or not a spreadsheet.`);
  return found;
}

export async function extract(file: Blob, options: ExtractOptions): Promise<Extracted> {
  checkSize(options.name, file.size);
  return extractBytes(new Uint8Array(await file.arrayBuffer()), options);
}

export async function extractBytes(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const { name } = options;
  if (bytes.length === 0) throw new IbidError('empty_source', `${name} is empty.`);
  const format = await formatOf(name, bytes);
  const read = await READERS[`./formats/${format}.ts`]!();
  let extracted: Extracted;
  try {
    extracted = await read(bytes, options);
  } catch (error) {
    if (error instanceof IbidError) throw error;
    throw new IbidError('corrupt', `${name} is corrupt and cannot be read: ${(error as Error).message}`);
  }
  checkLength(name, extracted.text.length);
  return { ...extracted, facts: { format, ...extracted.facts } };
}
