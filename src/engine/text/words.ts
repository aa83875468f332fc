/** Scripts written without spaces between words, and Hangul, whose words carry their particles. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'u');
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, 'gu');
const ASCII_WORD = /[a-z0-9]+/gi;
const NOT_ASCII = /[^\s!-~]/;
const UNDECOMPOSED: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ı: 'i', ς: 'σ' };

export interface Word {
  text: string;
  start: number;
  end: number;
}

export function isUnspaced(text: string): boolean {
  return text.charCodeAt(0) >= 0xe00 && UNSPACED_LETTER.test(text);
}

/** Runs of letters and digits; in unspaced scripts, single characters. */
export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(NOT_ASCII.test(text) ? WORD : ASCII_WORD), ({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
}

/** The same words without their offsets, at a third of the cost. Undefined if the text has an unspaced script. */
export function spacedWords(text: string): string[] | undefined {
  if (!NOT_ASCII.test(text)) return text.match(ASCII_WORD) ?? [];
  return UNSPACED_LETTER.test(text) ? undefined : (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
}

/** A name as running text would mention it: its folded words, with a space between them. */
export function subjectKey(name: string): string {
  return wordsOf(foldCase(name))
    .map((word) => word.text)
    .join(' ');
}

/** Lower case, without accents, ligatures, width variants or Arabic and Hebrew vowel marks. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\u0640|\u00ad/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[ßøłđæœıς]/g, (letter) => UNDECOMPOSED[letter]!);
}

export function foldSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\s+\S{0,20}$|[\ud800-\udbff]$/, '')}…`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
