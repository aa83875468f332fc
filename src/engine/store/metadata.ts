/** What Ibid, Obsidian and the other wiki compilers each say about a page, read into one shape. */
import { unique } from '../collections';
import type { Block } from '../markdown/blocks';
import { listOf, textOf } from '../markdown/frontmatter';
import { lineCitationsIn } from '../markdown/line-citations';
import { withoutCode } from '../markdown/links';
import { isProse, type Page } from '../markdown/page';

const INLINE_TAG = /(?<=^|\s)#(?=[\d/-]*[\p{L}_])([\p{L}\p{M}\p{N}_/-]+)/gu;
const ENTRY = /^([^\s#-][^:\n]*):.*(?:\r?\n(?:[ \t]|- ).*)*/gm;
const BOOKKEEPING =
  /^(title|alias(es)?|tags?|type|kind|status|confidence|avg_confidence|created|updated|sources|claims|cssclass(es)?|lint_warnings|related|cover|image|id)$/;

export function tagKey(tag: string): string {
  return tag.replace(/^#/, '').normalize('NFC').toLowerCase();
}

export function tagsOf({ text, blocks, frontmatter: { data } }: Page): string[] {
  const inline = blocks
    .filter(isProse)
    .map(({ start, end }) => text.slice(start, end))
    .filter((markdown) => markdown.includes('#'))
    .flatMap((markdown) => withoutCode(markdown).match(INLINE_TAG) ?? []);
  return unique([...listOf(data.tags ?? data.tag), ...inline].map(tagKey));
}

/** Paths, or only file names where that is all that the page gives. */
export function sourcesOf({ text, citations, frontmatter: { data } }: Page): string[] {
  const listed: unknown[] = Array.isArray(data.sources) ? data.sources : [];
  return unique([
    ...listed.flatMap((entry) => textOf(entry) ?? textOf((entry as { file?: unknown } | null)?.file) ?? []),
    ...[...citations.values()].map(({ source }) => source),
    ...lineCitationsIn(text).flatMap(({ cited }) => cited.map(({ file }) => file)),
  ]);
}

/** Pages that `related` names without brackets. Those with brackets are links like any other. */
export function relatedIn(frontmatter: Record<string, unknown>): string[] {
  return listOf(frontmatter.related).filter((name) => !/\[\[|:\/\//.test(name));
}

/** The entries of a note's frontmatter that say something, such as its author or summary, as blocks of its text. */
export function propertiesOf({ text, frontmatter: { data, end } }: Page): Block[] {
  return [...text.slice(0, end).matchAll(ENTRY)]
    .filter(([, key = '']) => !BOOKKEEPING.test(key) && listOf(data[key]).length > 0)
    .map(({ 0: entry, index }) => ({ kind: 'paragraph', start: index, end: index + entry.length }));
}
