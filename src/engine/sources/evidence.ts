import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { extensionOf, isMarkdown, stemOf } from '../folder/paths';
import type { Database } from '../store/database';
import { readSourceText, type SourceText } from '../store/source-text';
import { findSource, textOfVersion } from '../store/sources';
import type { Extractor } from './extracted';
import { findQuote, locatorAt } from './source-reading';

/** A quote with the text around it. */
export interface QuoteInPlace {
  title: string;
  format: string;
  /** False if the source does not hold the quote. */
  found: boolean;
  /** Whether the original has changed or gone since it was cited. */
  isOutdated: boolean;
  before: string;
  match: string;
  after: string;
  label?: string;
  fragment?: string;
}

const SURROUNDINGS = 1500;

interface Cited {
  source: string;
  quote: string;
  version?: string;
  firstLine?: number;
}

/** The text of a note, or of an original whose present bytes have no stored text. */
async function unstoredText(folder: Folder, path: string, isKept: boolean, extract?: Extractor): Promise<SourceText> {
  const isOriginal = isKept || path.startsWith(`${LAYOUT.sources}/`);
  const file = (isMarkdown(path) || isOriginal) && (await folder.read(path));
  if (file && isMarkdown(path)) return { text: await file.text(), isMarkdown: true, blocks: [], locators: [] };
  if (file && extract) return extract(file, { name: file.name });
  throw new IbidError('not_found', `${path} is not a source of this wiki.`);
}

export async function quoteInPlace(
  folder: Folder,
  db: Database,
  cited: Cited,
  extract?: Extractor,
): Promise<QuoteInPlace> {
  const source = findSource(db, cited.source);
  const latest = source?.state === 'changed' && extract ? undefined : source?.text;
  const id = (cited.version && textOfVersion(db, cited.source, cited.version)) || latest;
  const content = await (id ? readSourceText(folder, id) : unstoredText(folder, cited.source, !!source, extract));
  const span = findQuote(content.text, cited.quote, cited.firstLine);
  const { start, end } = span ?? { start: 0, end: 0 };
  const { label, fragment } = locatorAt(content, start) ?? {};
  const before = content.text.slice(Math.max(0, start - SURROUNDINGS), start);
  return {
    title: source?.facts.title ?? stemOf(cited.source),
    format: source?.facts.format ?? extensionOf(cited.source),
    found: !!span,
    isOutdated: !!id && (id !== source?.text || source.state === 'changed' || source.state === 'missing'),
    before: start > SURROUNDINGS ? before.replace(/^\S*/, '…') : before,
    match: content.text.slice(start, end),
    after: content.text.slice(end, end + SURROUNDINGS) + (end + SURROUNDINGS < content.text.length ? '…' : ''),
    label,
    fragment,
  };
}
