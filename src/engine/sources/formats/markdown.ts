import { listOf, readFrontmatter, textOf } from '../../markdown/frontmatter';
import { plainText } from '../../markdown/plain';
import { decodeText } from '../decode';
import { type Extracted, type ExtractOptions, fromMarkdown } from '../extracted';
import { dateIn } from '../facts';
import { withoutHiddenMarkup } from '../hidden-markdown';

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const text = withoutHiddenMarkup(decodeText(bytes, name));
  const { data, end } = readFrontmatter(text);
  const author = data.authors ?? data.author;
  const date = textOf(data.date ?? data.published ?? data.year) ?? '';
  const extracted = fromMarkdown(text, end, {
    authors: listOf(typeof author === 'string' ? [author] : author),
    date: dateIn(date.replaceAll('/', '-')) ?? /^\d{4}/.exec(date)?.[0],
    doi: textOf(data.doi),
    url: textOf(data.url ?? data.source),
  });
  const [first] = extracted.blocks;
  extracted.facts.title =
    textOf(data.title) ?? (first?.level === 1 ? plainText(text.slice(first.start, first.end)) : undefined);
  return extracted;
}
