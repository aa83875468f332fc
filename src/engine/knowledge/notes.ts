/** What decision records and web annotations share: they are Markdown notes, edited one section at a time. */
import { directoryOf, relativePath } from '../folder/paths';
import type { Block } from '../markdown/blocks';
import { encodePath } from '../markdown/citations';
import { inert } from '../markdown/inert';
import type { Page } from '../markdown/page';
import { plainText } from '../markdown/plain';
import { lineEndOf, splice } from '../markdown/splice';
import type { Database } from '../store/database';
import type { DocumentRow } from '../store/documents';
import { pageNamed, resolveLink } from '../store/queries';

/** An indexed piece of a note. */
export interface NotePassage {
  section: string;
  text: string;
  markdown: string;
}

/** A page comes before a source of the same name, which links would find first. */
export function documentNamed(db: Database, name: string): DocumentRow | undefined {
  return pageNamed(db, name) ?? resolveLink(db, name);
}

export function passagesOfNote(db: Database, document: number): NotePassage[] {
  return db.all(
    'SELECT section, text, coalesce(markdown, text) AS markdown FROM passages WHERE document = ? ORDER BY start',
    document,
  );
}

export function textUnder(passages: NotePassage[], heading: RegExp): string {
  return passages.flatMap(({ section, text }) => (heading.test(section) ? text : [])).join('\n');
}

/** Typed text with its paragraphs and bullets, and no other markup. */
export function inertProse(text: string): string {
  const line = (typed: string): string =>
    typed.replace(/^\s*([-*] +)?([^]*)/, (_all, bullet, rest) => (bullet ? '- ' : '') + inert(rest));
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map(line)
    .join('\n');
}

export function linkTo(from: string, { path, title }: { path: string; title: string }): string {
  return `[${inert(title)}](${encodePath(relativePath(directoryOf(from), path))})`;
}

export function headingOf(page: Page, name: RegExp): Block | undefined {
  return page.blocks.find(
    ({ kind, start, end }) => kind === 'heading' && name.test(plainText(page.text.slice(start, end))),
  );
}

/** Where the line that holds `offset` ends, with the underline of a heading if one follows. */
export function endOfLine(text: string, offset: number): number {
  return offset + /^[^\r\n]*(\r?\n(=+|-+)[ \t]*(?=\r?\n|$))?/.exec(text.slice(offset))![0].length;
}

/** Replaces what stands between a heading and the next one of any level, or adds the section at the end. */
export function withSection(page: Page, name: RegExp, title: string, markdown: string): string {
  const { text, blocks } = page;
  const eol = lineEndOf(text);
  const body = markdown ? eol + eol + markdown.replaceAll('\n', eol) : '';
  const heading = headingOf(page, name);
  if (!heading) return markdown ? `${text.trimEnd()}${eol}${eol}## ${title}${body}${eol}` : text;
  const next = blocks.find(({ kind, start }) => start > heading.start && (kind === 'heading' || kind === 'footnote'));
  const end = next ? text.lastIndexOf('\n', next.start) + 1 : text.length;
  return splice(text, [{ start: endOfLine(text, heading.end), end, insert: body + eol + (next ? eol : '') }]);
}
