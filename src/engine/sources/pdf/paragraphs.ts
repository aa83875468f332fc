/** From lines to headings and paragraphs, which may run across columns and pages. */
import { groupBy, maxBy, sum, unique } from '../../collections';
import type { Locator } from '../../store/source-text';
import { isUnspaced } from '../../text/words';
import type { Line } from './lines';

export interface Paragraph {
  kind: 'heading' | 'paragraph' | 'item';
  level?: number;
  text: string;
  places: Locator[];
}

interface Style {
  size: number;
  font: string;
  /** From one baseline to the next, in font sizes. */
  leading: number;
}

const BULLET = /^[•◦▪●‣∙\uf0b7]\s*|^[-–*] /;
const OPENS_ENTRY = /^(\[[\w+]{1,12}\] \p{Lu}|\(?(\d{1,2}|[a-z]|[ivx]{1,4})\) |\d{1,2}\. \p{Lu})/u;
const CAPTION = /^(fig(ure|\.)|table|abbildung|tabelle) ?[\dIVX.]+[:.]/i;
const NUMBERED = /^(?:(\d{1,2}(?:\.\d{1,2})*)\.?|[IVX]{1,5}\.|([A-Z])\.) \p{Lu}/u;
const ENDS_SENTENCE = /[.!?:。！？：؟][”"’)\]]*$/;

function commonest<T>(lines: Line[], valueOf: (line: Line, index: number) => T | undefined): T | undefined {
  const values = lines.map((line, index) => ({ value: valueOf(line, index), weight: line.text.length }));
  const groups = groupBy(
    values.filter(({ value }) => value !== undefined),
    ({ value }) => value,
  );
  return maxBy(groups, ([, group]) => sum(group, ({ weight }) => weight))?.[0];
}

function bodyStyle(lines: Line[]): Style {
  const size = commonest(lines, (line) => Math.round(line.size * 2) / 2)!;
  const leading = commonest(lines, (line, index) => {
    const step = (line.y - (lines[index - 1]?.y ?? Infinity)) / line.size;
    return step > 0.9 && step < 2.6 && !ENDS_SENTENCE.test(lines[index - 1]!.text)
      ? Math.round(step * 20) / 20
      : undefined;
  });
  return { size, font: commonest(lines, (line) => line.font)!, leading: leading ?? 1.25 };
}

function looksLikeHeading({ text, size, font }: Line, body: Style): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  if (text.length > 110 || letters < 2 || letters < text.length / 2 || /[,;。]$|\. \. \.|\p{Ll}{3}\.$/u.test(text))
    return false;
  if (size > body.size * 1.14) return true;
  if (size < body.size * 0.75 || text.length > 70) return false;
  if (/^(abstract|references|bibliography|acknowledge?ments?)$/i.test(text)) return true;
  return NUMBERED.test(text) && !/\s\d+$/.test(text) && (font !== body.font || text === text.toUpperCase());
}

function startsBlock(line: Line, block: Line[], body: Style): boolean {
  const last = block.at(-1)!;
  const step = (line.y - last.y) / Math.max(line.size, last.size);
  const isHeading = looksLikeHeading(line, body);
  if (isHeading !== looksLikeHeading(last, body) || (isHeading && NUMBERED.test(line.text))) return true;
  if (line.page !== last.page || step < -0.8 || step > Math.max(body.leading * 1.3, isHeading ? 1.6 : 0)) return true;
  if (Math.abs(line.size - last.size) > body.size * 0.08 && Math.min(line.text.length, last.text.length) > 12)
    return true;
  if (BULLET.test(line.text) || CAPTION.test(line.text)) return true;
  if (OPENS_ENTRY.test(line.text) && (ENDS_SENTENCE.test(last.text) || OPENS_ENTRY.test(block[0]!.text))) return true;
  const right = Math.max(line.right, block[0]!.right, block.at(-2)?.right ?? 0);
  const isHanging = block.length === 1 && (BULLET.test(last.text) || OPENS_ENTRY.test(last.text));
  const isIndented = line.left - last.left > line.size * 0.7 && !isHanging;
  return ENDS_SENTENCE.test(last.text) && (isIndented || right - last.right > line.size * 5);
}

/** A paragraph that a column or page break interrupts is completed first; footnotes and captions then follow it. */
function rejoined(blocks: Line[][], body: Style): Line[][] {
  const result: Line[][] = [];
  let open: { lines: Line[]; index: number } | undefined;
  for (const [index, lines] of blocks.entries()) {
    const first = lines[0]!;
    const isBody =
      lines.some((line) => Math.abs(line.size - body.size) < body.size * 0.08) && !CAPTION.test(first.text);
    const isProse = isBody && (lines.length > 1 || first.text.length > 40 || ENDS_SENTENCE.test(first.text));
    const isHeading = looksLikeHeading(first, body);
    const last = open?.lines.at(-1);
    const followsBreak = last && (first.page > last.page || first.y < last.y) && first.page - last.page < 2;
    const resumes = open && isProse && !isHeading && !BULLET.test(first.text) && followsBreak;
    if (resumes && (index === open!.index + 1 || !/^\p{Lu}/u.test(first.text))) open!.lines.push(...lines);
    else result.push(lines);
    if (!isProse && !isHeading) continue;
    const current = result.at(-1) === lines ? lines : open!.lines;
    const end = current.at(-1)!.text;
    open = isHeading || ENDS_SENTENCE.test(end) || end.length < 20 ? undefined : { lines: current, index };
  }
  return result;
}

/** `words` holds the document's own spellings, which decide whether a hyphen at a line's end belongs to the word. */
function joinLines(lines: Line[], words: Set<string>): Pick<Paragraph, 'text' | 'places'> {
  let text = '';
  const places: Locator[] = [];
  for (const line of lines) {
    const head = /(\p{L}+)[-\u00ad‐]$/u.exec(text.slice(-40))?.[1]?.toLowerCase();
    const tail = /^\p{Ll}+/u.exec(line.text)?.[0];
    const isCompound =
      !words.has(`${head}${tail}`) && (words.has(`${head}-${tail}`) || /^(and|or|und|oder)$/.test(tail ?? ''));
    if (head && tail && !isCompound) text = text.slice(0, -1);
    else if (text && !/\S[-–]$/.test(text.slice(-2)) && !(isSetSolid(text.at(-1)!) && isSetSolid(line.text[0]!)))
      text += ' ';
    else if (head && /^(and|or|und|oder)$/.test(tail ?? '')) text += ' ';
    places.push({ offset: text.length, label: `p. ${line.page}`, fragment: `page=${line.page}` });
    text += text ? line.text : line.text.replace(BULLET, '');
  }
  return { text, places };
}

function isSetSolid(character: string): boolean {
  return /[\u3000-\u303f\uff00-\uffef]/.test(character) || (isUnspaced(character) && !/\p{sc=Hangul}/u.test(character));
}

export function paragraphsOf(lines: Line[]): Paragraph[] {
  const body = bodyStyle(lines);
  const split: Line[][] = [];
  for (const line of lines) {
    const block = split.at(-1);
    if (block && !startsBlock(line, block, body)) block.push(line);
    else split.push([line]);
  }
  const blocks = rejoined(split, body);
  const isHeading = (block: Line[]): boolean => block.length <= 3 && looksLikeHeading(block[0]!, body);
  const sizes = unique(blocks.filter(isHeading).map(([line]) => Math.round(line!.size))).sort((a, b) => b - a);
  const words = new Set(lines.flatMap((line) => line.text.toLowerCase().match(/\p{L}+(-\p{L}+)?/gu) ?? []));

  return blocks.map((block): Paragraph => {
    const first = block[0]!;
    const content = joinLines(block, words);
    if (!isHeading(block)) return { kind: BULLET.test(first.text) ? 'item' : 'paragraph', ...content };
    const [numbering, digits, letter] = NUMBERED.exec(first.text) ?? [];
    const depth = digits?.split('.').length ?? (letter ? 2 : 1);
    const level = numbering
      ? depth + 1
      : first.size <= body.size * 1.14
        ? 2
        : sizes.indexOf(Math.round(first.size)) + 1;
    return { kind: 'heading', level: Math.min(level, 6), ...content };
  });
}
