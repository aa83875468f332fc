/** From the lines of a paragraph to its text. */
import type { Locator } from '../../store/source-text';
import { isUnspaced } from '../../text/words';
import type { Line } from './runs';

export const BULLET = /^[•◦▪●‣∙]\s*|^[-–*] (?![-–*])/;
const BROKEN_WORD = /(\p{L}+)[-\u00ad‐]$/u;
const CONJUNCTION = /^(and|or|und|oder|bzw)$/;
const KEEPS_HYPHEN = /^(well|self|cross|half|so)$/i;

export function placeOf({ page, isRecognised }: Line, offset: number): Locator {
  return { offset, label: `p. ${page}${isRecognised ? ' (OCR)' : ''}`, fragment: `page=${page}` };
}

/** The document's own spellings, leaving out the halves of words that a line's end breaks. */
export function vocabularyOf(lines: Line[]): Set<string> {
  const words = new Set<string>();
  for (const [index, { text }] of lines.entries()) {
    const found = text.match(/\p{L}+(-\p{L}+)?/gu) ?? [];
    const [from, to] = [lines[index - 1]?.text.endsWith('-') ? 1 : 0, text.endsWith('-') ? -1 : undefined];
    for (const word of found.slice(from, to)) words.add(word).add(word.toLowerCase());
  }
  return words;
}

function isSetSolid(character: string): boolean {
  return /[\u3000-\u303f\uff00-\uffef]/.test(character) || (isUnspaced(character) && !/\p{sc=Hangul}/u.test(character));
}

function isCompound(head: string, tail: string, words: Set<string>): boolean {
  const lower = head.toLowerCase();
  if (words.has(lower + tail)) return false;
  return words.has(`${lower}-${tail}`) || (KEEPS_HYPHEN.test(head) && (words.has(tail) || tail.length > 4));
}

/** How many characters to take from the end of `before`, and what to put between it and `after`. */
function jointOf(before: string, after: string, words: Set<string>): [number, string] {
  const isInAddress = /(https?:|www\.)(\S*[/.?=&#_-])?$/.test(before) && /^[^\s\p{Lu}]*[/.=\d]\S/u.test(after);
  if (isInAddress) return [0, ''];
  const head = BROKEN_WORD.exec(before.slice(-40))?.[1];
  const tail = /^\p{Ll}+/u.exec(after)?.[0];
  if (head && tail) {
    if (CONJUNCTION.test(tail) && !words.has(head + tail)) return [0, ' '];
    return [isCompound(head, tail, words) ? 0 : 1, ''];
  }
  // Korean breaks lines inside words, with no hyphen.
  const [start, end] = [/\p{sc=Hangul}+$/u.exec(before)?.[0], /^\p{sc=Hangul}+/u.exec(after)?.[0]];
  if (start && end && words.has(start + end)) return [0, ''];
  return [0, /\S[-–]$/.test(before.slice(-2)) || (isSetSolid(before.at(-1)!) && isSetSolid(after[0]!)) ? '' : ' '];
}

export function joinLines(lines: Line[], words: Set<string>): { text: string; places: Locator[] } {
  let text = '';
  const places: Locator[] = [];
  for (const line of lines) {
    if (text) {
      const [cut, joint] = jointOf(text.slice(-160), line.text, words);
      text = text.slice(0, text.length - cut) + joint;
    }
    places.push(placeOf(line, text.length));
    text += text ? line.text : line.text.replace(BULLET, '');
  }
  return { text, places };
}
