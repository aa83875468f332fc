/**
 * pdf.js puts right-to-left text in reading order by reversing its characters. That also reverses the letters of one
 * glyph, such as lam-alef, which were in order already. Only the glyphs tell that from an alef followed by a lam.
 */
import { normalizeUnicode, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import { shownOn } from './glyphs';

const LETTERS = /[\u0621-\u064a\u066e-\u06d3]+/g;
/** Some programs store this ligature backwards, so that it survives the reversal. */
const ALEF_LAM = /^[اأإآ]ل$/;

const reversed = (letters: string): string => letters.split('').reverse().join('');
const lettersOf = (text: string): string => text.match(LETTERS)?.join('') ?? '';

export async function withLigaturesInOrder(
  page: PDFPageProxy,
  items: TextContent['items'],
): Promise<TextContent['items']> {
  if (!items.some((item) => 'str' in item && lettersOf(item.str))) return items;
  const glyphs = (await shownOn(page))
    .flatMap((shown) => shown.glyphs)
    .map((glyph) => lettersOf(normalizeUnicode(glyph) as string));
  const drawn = glyphs.join('');
  const mended = glyphs.map((letters) => (ALEF_LAM.test(letters) ? letters : reversed(letters))).join('');
  let next = 0;
  return items.map((item) => {
    if (!('str' in item)) return item;
    const letters = lettersOf(item.str);
    const start = drawn.indexOf(reversed(letters), next);
    if (start < 0) return item;
    let end = (next = start + letters.length);
    return {
      ...item,
      str: item.str.replace(LETTERS, ({ length }) => reversed(mended.slice((end -= length), end + length))),
    };
  });
}
