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

export async function quoteInPlace(
  folder: Folder,
  db: Database,
  cited: { source: string; quote: string; version?: string; firstLine?: number },
  extract?: Extractor,
): Promise<QuoteInPlace> {
  const source = findSource(db, cited.source);
  const id =
    (cited.version && textOfVersion(db, cited.source, cited.version)) ||
    (source?.state === 'changed' && extract ? undefined : source?.text);
  const note =
    id || !(isMarkdown(cited.source) || (extract && (source || cited.source.startsWith(`${LAYOUT.sources}/`))))
      ? undefined
      : await folder.read(cited.source);
  if (!id && !note) throw new IbidError('not_found', `${cited.source} is not a source of this wiki.`);
  const content: SourceText = id
    ? await readSourceText(folder, id)
    : isMarkdown(cited.source)
      ? { text: await note!.text(), isMarkdown: true, blocks: [], locators: [] }
      : await extract!(note!, { name: note!.name });
  const span = findQuote(content.text, cited.quote, cited.firstLine);
  const { start, end } = span ?? { start: 0, end: 0 };
  const { label, fragment } = locatorAt(content, start) ?? {};
  return {
    title: source?.facts.title ?? stemOf(cited.source),
    format: source?.facts.format ?? extensionOf(cited.source),
    found: !!span,
    isOutdated: !!id && (id !== source?.text || source.state === 'changed' || source.state === 'missing'),
    before: content.text
      .slice(Math.max(0, start - SURROUNDINGS), start)
      .replace(start > SURROUNDINGS ? /^\S*/ : /^/, start > SURROUNDINGS ? '…' : ''),
    match: content.text.slice(start, end),
    after: content.text.slice(end, end + SURROUNDINGS) + (end + SURROUNDINGS < content.text.length ? '…' : ''),
    label,
    fragment,
  };
}
