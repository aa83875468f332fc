import { listOf, readFrontmatter, textOf } from '../../markdown/frontmatter';
import { plainText } from '../../markdown/plain';
import { decodeText } from '../decode';
import { type Extracted, type ExtractOptions, fromMarkdown } from '../extracted';
import { withoutHiddenMarkup } from '../hidden-markdown';

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const text = withoutHiddenMarkup(decodeText(bytes, name));
  const { data, end } = readFrontmatter(text);
  const author = data.authors ?? data.author;
  const extracted = fromMarkdown(text, end, {
    authors: listOf(typeof author === 'string' ? [author] : author),
    date: /^\d{4}(-\d\d){0,2}/.exec(textOf(data.date ?? data.published ?? data.year) ?? '')?.[0],
    doi: textOf(data.doi),
    url: textOf(data.url ?? data.source),
  });
  const [first] = extracted.blocks;
  extracted.facts.title =
    textOf(data.title) ?? (first?.level === 1 ? plainText(text.slice(first.start, first.end)) : undefined);
  return extracted;
}
