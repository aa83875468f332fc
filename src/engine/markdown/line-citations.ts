/** The inline citations of other wiki compilers: `^[f.md]`, `^[f.pdf:12-18]`, `^[a.md:1-5, b.md:10]`. */
import type { Span } from '../text/sentences';
import { withoutCode } from './links';

export interface CitedLines {
  file: string;
  /** One-based. Absent where the whole file is cited. */
  firstLine?: number;
  lastLine?: number;
}

const INLINE_NOTE = /(?<!\\)\^\[([^[\]\n]{1,600})\]/g;
const CITED = /^(.+\.[a-z][a-z0-9]{0,7})(?::L?(\d{1,7})(?:[-–]L?(\d{1,7}))?)?$|^(.+):L?(\d{1,7})[-–]L?(\d{1,7})$/i;

function parse(reference: string): CitedLines | undefined {
  const [file, first, last = first] = CITED.exec(reference.trim())?.slice(1).filter(Boolean) ?? [];
  if (!file || file.includes('://')) return undefined;
  return first ? { file, firstLine: Number(first), lastLine: Number(last) } : { file };
}

/** Obsidian's inline footnotes have the same brackets, and are left alone. */
export function lineCitationsIn(markdown: string): (Span & { cited: CitedLines[] })[] {
  if (!markdown.includes('^[')) return [];
  return [...withoutCode(markdown).matchAll(INLINE_NOTE)].flatMap(({ 0: whole, 1: inner = '', index }) => {
    const listed = inner.split(',').map(parse);
    // A file's name may hold a comma.
    const cited = (listed.every(Boolean) ? listed : [parse(inner)]).filter((each) => each !== undefined);
    return cited.length > 0 ? { start: index, end: index + whole.length, cited } : [];
  });
}
