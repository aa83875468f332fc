/** From lines to headings, paragraphs, code and tables, which may run across columns and pages. */
import { append, maxBy, sum } from '../../collections';
import { inertCode, inertTable } from '../../markdown/inert';
import type { Locator } from '../../store/source-text';
import { ENDS_SENTENCE, headingsAmong, levelsOf, NUMBERED, type Style } from './headings';
import { BULLET, joinLines, placeOf, vocabularyOf } from './join-lines';
import { type Line, WORD } from './runs';
import { CAPTION } from './tables';

export interface Paragraph {
  kind: 'heading' | 'paragraph' | 'item' | 'table' | 'code';
  level?: number;
  text: string;
  places: Locator[];
  isAside?: boolean;
  marker?: string;
}

interface Layout {
  body: Style;
  headings: Set<Line>;
  isCode: (line: Line) => boolean;
}

const OPENS_ENTRY = /^(\[[\w+]{1,12}\] [\p{Lu}“—]|\(?(\d{1,2}|[a-z]|[ivx]{1,4})\) |\d{1,2}\. \p{Lu})/u;

const RUN_IN_HEADING = /^(Abstract|ABSTRACT) ?[—–:.] ?(?=\S)/;

function commonest<T>(lines: Line[], valueOf: (line: Line, index: number) => T | undefined): T | undefined {
  const groups = new Map<T, Line[]>();
  for (const [index, line] of lines.entries()) {
    const value = valueOf(line, index);
    if (value !== undefined) append(groups, value, line);
  }
  return maxBy(groups, ([, group]) => sum(group, ({ text, cells }) => (cells ? 1 : text.length)))?.[0];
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

/** A table goes on at the top of the next page if it has as many columns. */
function continuesTable(line: Line, last: Line): boolean {
  return line.page === last.page + 1 && line.cells?.[0]!.length === last.cells?.[0]!.length;
}

function startsBlock(line: Line, block: Line[], { body, headings, isCode }: Layout): boolean {
  const last = block.at(-1)!;
  if (line.cells || last.cells) return !continuesTable(line, last);
  if (isCode(line) && isCode(block[0]!)) return false;
  const step = (line.y - last.y) / Math.max(line.size, last.size);
  const isHeading = headings.has(line);
  if (isHeading !== headings.has(last) || (isHeading && NUMBERED.test(line.text))) return true;
  if (line.page !== last.page || isCode(block[0]!) || (isCode(line) && ENDS_SENTENCE.test(last.text))) return true;
  if (BULLET.test(line.text) || CAPTION.test(line.text)) return true;
  // Sums, fractions and their limits leave the baseline, and the labels of a figure have none in common.
  const isBeside =
    Math.abs(step) < 2 && line.left > last.right - line.size * 2.5 && line.left < last.right + line.size * 2;
  if (
    !isHeading &&
    ((isBeside && line.left > block[0]!.left + line.size) || !WORD.test(line.text + block[0]!.text + last.text))
  )
    return false;
  if (step < -0.8 || step > Math.max(body.leading * 1.3, isHeading ? 1.6 : 0)) return true;
  if (
    Math.abs(line.size - last.size) > body.size * 0.08 &&
    (isHeading || Math.min(line.text.length, last.text.length) > 12)
  )
    return true;
  const isEntry = OPENS_ENTRY.test(block[0]!.text);
  if (OPENS_ENTRY.test(line.text) && (ENDS_SENTENCE.test(last.text) || isEntry)) return true;
  if (/^\p{Ll}/u.test(line.text)) return false;
  const right = Math.max(line.right, block[0]!.right, block.at(-2)?.right ?? 0);
  const isHanging = block.length === 1 && (BULLET.test(last.text) || isEntry);
  const isIndented = line.left - last.left > line.size * 0.7 && !isHanging;
  return ENDS_SENTENCE.test(last.text) && (isIndented || right - last.right > line.size * 5);
}

/** A paragraph that a column or page break interrupts is completed first; footnotes and captions then follow it. */
function rejoined(blocks: Line[][], { body, headings, isCode }: Layout): Line[][] {
  const result: Line[][] = [];
  let open: { lines: Line[]; index: number } | undefined;
  for (const [index, lines] of blocks.entries()) {
    const first = lines[0]!;
    const isBody =
      lines.some((line) => Math.abs(line.size - body.size) < body.size * 0.08 && WORD.test(line.text)) &&
      !CAPTION.test(first.text) &&
      !first.cells &&
      !isCode(first);
    const isProse = isBody && (lines.length > 1 || first.text.length > 40 || ENDS_SENTENCE.test(first.text));
    const isHeading = headings.has(first);
    const last = open?.lines.at(-1);
    const followsBreak = last && (first.page > last.page || first.y < last.y) && first.page - last.page < 2;
    const opensItem = BULLET.test(first.text) || OPENS_ENTRY.test(first.text);
    const resumes = open && isProse && !isHeading && !opensItem && followsBreak;
    if (resumes && (index === open!.index + 1 || !/^\p{Lu}/u.test(first.text))) open!.lines.push(...lines);
    else result.push(lines);
    if (!isProse && !isHeading) continue;
    const current = result.at(-1) === lines ? lines : open!.lines;
    const end = current.at(-1)!.text;
    open = isHeading || ENDS_SENTENCE.test(end) || end.length < 20 ? undefined : { lines: current, index };
  }
  return result;
}

function tableFrom(parts: Line[]): Paragraph {
  const header = parts[0]!.cells![0]!.join();
  const rows = parts.map(({ cells }, index) => (index > 0 && cells![0]!.join() === header ? cells!.slice(1) : cells!));
  const text = inertTable(rows.flat());
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  let row = 1;
  const places = parts.map((part, index) => {
    const offset = index === 0 ? 0 : (starts[row] ?? text.length);
    row += rows[index]!.length;
    return placeOf(part, offset);
  });
  return { kind: 'table', text, places };
}

function codeFrom(lines: Line[]): Paragraph {
  const margin = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
  const indented = lines.map(
    ({ text, left, size }) => ' '.repeat(Math.min(40, Math.round((left - margin) / (size * 0.6)))) + text,
  );
  const text = inertCode(indented.join('\n'), '');
  let offset = text.indexOf('\n') + 1;
  const places = lines.map((line, index) => {
    const place = placeOf(line, index === 0 ? 0 : offset);
    offset += indented[index]!.length + 1;
    return place;
  });
  return { kind: 'code', text, places };
}

/** The labels in a figure, a caption that only names it, and the captions of its parts. */
function isAside(text: string, following: Line[][]): boolean {
  if (CAPTION.test(text)) return text.length < (/^(fig|abb)/i.test(text) ? 160 : 70);
  const isPart = (caption: string): boolean => /^\([a-h]\) /.test(caption);
  const after = following.find(([line]) => !isPart(line!.text) && WORD.test(line!.text))?.[0]!.text ?? '';
  return (isPart(text) && CAPTION.test(after)) || (!WORD.test(text) && !/[=≤≥∈⊆]/.test(text));
}

/** For the first line of each block: how many bullets of its list stand above and to the left of it, if it has one. */
function depthsOfItems(lines: Line[]): (number | undefined)[] {
  let open: Line[] = [];
  return lines.map((line) => {
    const isItem = BULLET.test(line.text);
    // A bullet much further left is in the column before.
    open = open.filter(({ left, size }) => isItem && line.left - left > size / 2 && line.left - left < size * 12);
    return isItem ? open.push(line) - 1 : undefined;
  });
}

export function paragraphsOf(lines: Line[]): Paragraph[] {
  const body = bodyStyle(
    lines.some(({ isRecognised }) => !isRecognised) ? lines.filter(({ isRecognised }) => !isRecognised) : lines,
  );
  const isTypewritten = commonest(lines, (line) => !!line.isMonospaced);
  // CJK fonts are of fixed width too.
  const isCode = (line: Line): boolean => !isTypewritten && !!line.isMonospaced && !/[\u2e80-\uffef]/.test(line.text);
  const headings = headingsAmong(
    lines.filter((line) => !isCode(line)),
    body,
  );
  const layout = { body, headings, isCode };
  const split: Line[][] = [];
  for (const line of lines) {
    const block = split.at(-1);
    if (block && !startsBlock(line, block, layout)) block.push(line);
    else split.push([line]);
  }
  const blocks = rejoined(split, layout);
  const levels = levelsOf(
    blocks.filter((block) => block.length <= 3 && headings.has(block[0]!)).map(([first]) => first!),
    body,
  );
  const words = vocabularyOf(lines);
  const depths = depthsOfItems(blocks.map(([first]) => first!));
  return blocks.flatMap((block, index): Paragraph | Paragraph[] => {
    const first = block[0]!;
    if (first.cells) return tableFrom(block);
    if (block.length > 1 && isCode(first)) return codeFrom(block);
    const level = levels.get(first);
    const [lead, name] = RUN_IN_HEADING.exec(first.text) ?? [];
    if (lead) {
      const rest = block.with(0, { ...first, text: first.text.slice(lead.length) });
      return [
        { kind: 'heading', level: 2, text: name!, places: [placeOf(first, 0)] },
        { kind: 'paragraph', ...joinLines(rest, words) },
      ];
    }
    const content = joinLines(block, words);
    if (level) return { kind: 'heading', level, ...content };
    const traits = { ...content, isAside: isAside(content.text, blocks.slice(index + 1, index + 12)) };
    const depth = depths[index];
    return depth === undefined
      ? { kind: 'paragraph', ...traits }
      : { kind: 'item', marker: `${'  '.repeat(depth)}- `, ...traits };
  });
}
