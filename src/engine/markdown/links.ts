import { directoryOf, isMarkdown, resolvePath, withoutExtension } from '../folder/paths';
import type { Span } from '../text/sentences';
import { decodePath } from './citations';
import { inert } from './inert';

export interface Link extends Span {
  /** A name or a path from the folder's root, without heading or `.md`. */
  target: string;
  heading?: string;
  label?: string;
  style: 'wiki' | 'markdown';
  embed: boolean;
}

const CODE_SPAN = /(?<![\\`])(`+)(?!`).{1,2000}?(?<!`)\1(?!`)/gs;
const LINK =
  /(?<!\\)(!?)(?:\[\[([^\]|#\n]{0,300}?)(?:#([^\]|\n]{0,300}?))?(?:\\?\|((?:\\.|[^\]\n\\]){0,300}))?\]\]|\[((?:\\.|[^\]\n\\]){0,300})\]\((?:<([^>\n]{1,500})>|([^\s)]{1,500}))(?: "[^"\n]*")?\))/g;

/** Blanks out code spans, keeping every offset. */
export function withoutCode(markdown: string): string {
  return markdown.includes('`') ? markdown.replace(CODE_SPAN, (code) => '`'.repeat(code.length)) : markdown;
}

/** How a link's target is compared with paths, file names, titles and aliases. */
export function linkKey(target: string): string {
  return (isMarkdown(target) ? withoutExtension(target) : target).normalize('NFC').toLowerCase().trim();
}

/** The links into the folder within one span of the file at `path`. */
export function linksIn(path: string, text: string, span: Span): Link[] {
  const links: Link[] = [];
  for (const match of withoutCode(text.slice(span.start, span.end)).matchAll(LINK)) {
    const [whole, bang, name, section, alias, label, bracketed, bare] = match;
    const url = bracketed ?? bare;
    if (url && /^([a-z][a-z0-9+.-]*:|\/\/|#)/i.test(url)) continue;
    const [file, heading] = url ? url.split('#').map(decodePath) : [name, section];
    const target = url ? resolvePath(directoryOf(path), file!) : file?.trim();
    if (!target) continue;
    const start = span.start + match.index;
    links.push({
      target: isMarkdown(target) ? withoutExtension(target) : target,
      heading,
      label: alias ?? label,
      style: url ? 'markdown' : 'wiki',
      embed: bang === '!',
      start,
      end: start + whole.length,
    });
  }
  return links;
}

export function wikilink(target: string, label: string): string {
  return `[[${target}|${inert(label.replace(/[[\]|]/g, ' '))}]]`;
}
