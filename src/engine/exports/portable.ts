/** A page as standard Markdown, for readers that know no wikilinks. */
import { baseName, directoryOf, relativePath } from '../folder/paths';
import { type Citation, encodePath } from '../markdown/citations';
import { inert } from '../markdown/inert';
import { withoutCode } from '../markdown/links';
import type { Page } from '../markdown/page';
import { plainText } from '../markdown/plain';
import { splice } from '../markdown/splice';
import type { Span } from '../text/sentences';
import { foldSpace } from '../text/words';
import type { ExportedPage } from './snapshot';

export interface Addresses {
  /** The address of another page or an attachment. Without one, the link's words stay as text. */
  link: (path: string, heading?: string) => string | undefined;
  /** A citation's whole line. */
  citation: (citation: Citation) => string;
}

export const isImage = (path: string): boolean => /\.(png|jpe?g|gif|webp|avif)$/i.test(path);

export function hrefFrom(from: string, to: string): string {
  return encodePath(relativePath(directoryOf(from), to));
}

/** A citation's line with its quote and the source's name, linked if there is an address. */
export function citationLine({ label, quote, name }: Citation, href?: string): string {
  return `[^${label}]: “${inert(quote)}” — ${href ? `[${inert(name)}](${href})` : inert(name)}`;
}

/** Comments, in HTML's form or Obsidian's, which their writer expects no reader to see. */
function commentsIn({ text, blocks }: Page): Span[] {
  const code = blocks.filter(({ kind }) => kind === 'code');
  const blanks = code.map(({ start, end }) => ({ start, end, insert: ' '.repeat(end - start) }));
  const comments = withoutCode(splice(text, blanks)).matchAll(/(?<!\\)(<!--[^]*?-->|%%[^]*?%%)/g);
  return Array.from(comments, ({ 0: comment, index }) => ({ start: index, end: index + comment.length }));
}

/** Without frontmatter, comments, or a first heading that repeats the title. */
export function portableBody({ parsed, links, title }: ExportedPage, addresses: Addresses): string {
  const { text, frontmatter, citations, blocks } = parsed;
  const [first] = blocks;
  const repeatsTitle = first?.level === 1 && plainText(text.slice(first.start, first.end)) === foldSpace(title);
  const bodyStart = repeatsTitle ? first.end + /^.*(\r?\n=+)?/.exec(text.slice(first.end))![0].length : frontmatter.end;
  const hidden = [{ start: 0, end: bodyStart }, ...commentsIn(parsed)];
  return splice(text, [
    ...hidden.map((span) => ({ ...span, insert: '' })),
    ...links
      .filter(({ start }) => !hidden.some((span) => span.start <= start && start < span.end))
      .map(({ start, end, label, target, heading, embed, to }) => {
        const words = label || inert(baseName(target));
        const href = to && addresses.link(to, heading);
        return { start, end, insert: href ? `${embed && isImage(to) ? '!' : ''}[${words}](${href})` : words };
      }),
    ...[...citations.values()].map((citation) => ({ ...citation, insert: addresses.citation(citation) })),
  ])
    .replaceAll('\r', '')
    .replace(/^\n+|\s+$/g, '');
}
