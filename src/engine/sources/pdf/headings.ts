/** Which lines are headings, and at what level. */
import { maxBy, unique } from '../../collections';
import { type Line, WORD } from './runs';
import { CAPTION } from './tables';

export interface Style {
  size: number;
  font: string;
  /** From one baseline to the next, in font sizes. */
  leading: number;
}

export const NUMBERED = /^(?:([1-9]\d?(?:\.\d{1,2})*)\.?|[IVX]{1,5}\.|([A-Z])\.) \p{Lu}/u;
export const ENDS_SENTENCE = /[.!?:。！？：؟][”"’)\]]*$/;
const USUAL = /^(abstract|references|bibliography|acknowledge?ments?|appendix( [A-Z]\b.*)?)$/i;
/** "Definition 3" and "Proof" open a paragraph, and name no topic. */
const LABEL =
  /^(?!chapter|part|section|kapitel)(\p{L}+\.?|lösung zu \p{L}+) (\d+(\.\d+)*\b|[a-z]\))|^(proof|beweis)\b/iu;
const LARGER = 1.14;

/** A short line in a font of its own, with space above it and the body's text below. */
function isSetApart(line: Line, previous: Line | undefined, next: Line | undefined, body: Style): boolean {
  if (line.font === body.font || line.hasMixedFonts || line.size < body.size * 0.95 || !next) return false;
  if (ENDS_SENTENCE.test(line.text) || LABEL.test(line.text) || !/^\p{Lu}/u.test(line.text)) return false;
  const above = previous?.page === line.page ? (line.y - previous.y) / line.size : Infinity;
  const opensText = (next.font !== line.font || !!next.hasMixedFonts) && /^[\p{Lu}•\d]/u.test(next.text);
  return (above > body.leading * 1.25 || above < 0) && opensText && next.text.length > 30 && next.left < line.right;
}

function isHeading(line: Line, previous: Line | undefined, next: Line | undefined, body: Style): boolean {
  const { text, size, font, cells } = line;
  if (cells || text.length > 110 || size < body.size * 0.75 || !WORD.test(text)) return false;
  if (text.replace(/\P{L}/gu, '').length < text.length / 2 || CAPTION.test(text)) return false;
  if (/[,;。]$|\. \. \.|\p{Ll}{3}\.$|[=∈⊆→]/u.test(text)) return false;
  if (size > body.size * LARGER) return true;
  if (text.length > 70) return false;
  if (USUAL.test(text) && /^\p{Lu}/u.test(text)) return true;
  if (NUMBERED.test(text)) return !/[^,]\s\d+$/.test(text) && (font !== body.font || text === text.toUpperCase());
  return isSetApart(line, previous, next, body);
}

export function headingsAmong(lines: Line[], body: Style): Set<Line> {
  return new Set(lines.filter((line, index) => isHeading(line, lines[index - 1], lines[index + 1], body)));
}

function numberedLevel({ text }: Line): number | undefined {
  const [numbering, digits, letter] = NUMBERED.exec(text) ?? [];
  return numbering ? 1 + (digits?.split('.').length ?? (letter && !/^[IVX]/.test(text) ? 2 : 1)) : undefined;
}

/** Only the title is of level 1. Numbering gives a level, which unnumbered headings of the same size share. */
export function levelsOf(headings: Line[], body: Style): Map<Line, number> {
  const sizeOf = ({ size }: Line): number => Math.round(Math.max(size, body.size));
  const opening = headings.filter(({ page }) => page === 1).slice(0, 4);
  const largest = maxBy(opening, sizeOf);
  const isShared = headings.filter((line) => largest && sizeOf(line) === sizeOf(largest)).length > 1;
  const title = [isShared ? opening[0] : largest].find(
    (line) => line && !numberedLevel(line) && !USUAL.test(line.text),
  );
  const rest = headings.filter((line) => line !== title);
  const bySize = new Map<number, number>();
  let level = 1;
  for (const size of unique(rest.map(sizeOf)).sort((a, b) => b - a)) {
    const numbered = rest.flatMap((line) => (sizeOf(line) === size ? (numberedLevel(line) ?? []) : []));
    level = numbered.length > 0 ? Math.min(...numbered) : level + 1;
    bySize.set(size, level);
  }
  const levelOf = (line: Line): number =>
    numberedLevel(line) ?? (USUAL.test(line.text) ? 2 : bySize.get(sizeOf(line))!);
  return new Map(headings.map((line) => [line, line === title ? 1 : Math.min(levelOf(line), 6)]));
}
