/**
 * Text that a PDF draws in white, or not at all. pdf.js gives text without its colour, and drawing a page is slow, so
 * three tests of rising cost narrow it down: the file's bytes, a page's drawing commands, and the page's pixels.
 */
import { unzlibSync } from 'fflate';
import type { PDFPageProxy } from 'pdfjs-dist';
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';
import { shownOn } from './glyphs';

const NO_CONTENT =
  /\/(Length1|Image|Type1C|CIDFontType0C|OpenType|ObjStm|XRef|Metadata|EmbeddedFile|FunctionType|N \d)\b/;
const NEARLY_ONE = String.raw`(?:1(?:\.0*)?|0?\.9[5-9]\d*)\s+`;
const WHITE = new RegExp(
  String.raw`(?<![\d.])(?:${NEARLY_ONE}(?:g|scn?)|(?:${NEARLY_ONE}){3}rg|(?:0(?:\.0*)?\s+){4}k)$`,
);
const COMMANDS = /T[jJr]|\s(?:r?g|k|scn?|[qQ])(?=\s)/g;
const SCALE = 1.5;
/** Out of 255. Text with less contrast than this cannot be read. */
const LEAST_CONTRAST = 20;

function drawsUnseenText(content: string): boolean {
  const saved: boolean[] = [];
  let isWhite = false;
  for (const { 0: command, index } of content.matchAll(COMMANDS)) {
    const withOperands = (): string => content.slice(Math.max(0, index - 40), index + command.length);
    if (command[0] === 'T') {
      if (command === 'Tr' ? /[37]\s+Tr$/.test(withOperands()) : isWhite) return true;
    } else if (command[1] === 'q') saved.push(isWhite);
    else isWhite = command[1] === 'Q' ? !!saved.pop() : WHITE.test(withOperands());
  }
  return false;
}

/** False only if every content stream could be read, and none draws white or invisible text. */
export function mayHideText(bytes: Uint8Array): boolean {
  const latin = new TextDecoder('latin1');
  const raw = latin.decode(bytes);
  for (const { 0: opening, index } of raw.matchAll(/>>\s*stream\r?\n/g)) {
    const dictionary = raw.slice(raw.lastIndexOf(' obj', index), index);
    if (NO_CONTENT.test(dictionary.replace(/\/ProcSet\s*\[[^\]]*\]/, ''))) continue;
    const data = bytes.subarray(index + opening.length, raw.indexOf('endstream', index));
    try {
      if (drawsUnseenText(latin.decode(dictionary.includes('/Filter') ? unzlibSync(data) : data))) return true;
    } catch {
      return true;
    }
  }
  return false;
}

const solid = (text: string): string => text.normalize('NFKC').replace(/\s/g, '');

/** White text on a dark ground shows, and so does the scan under an OCR layer: both stay. */
export async function visibleItems(page: PDFPageProxy, items: TextContent['items']): Promise<TextContent['items']> {
  const suspect = solid((await shownOn(page)).flatMap(({ glyphs, isUnseen }) => (isUnseen ? glyphs : [])).join(''));
  const isSuspect = (item: TextContent['items'][number]): item is TextItem =>
    'str' in item && !!solid(item.str) && suspect.includes(solid(item.str));
  if (!items.some(isSuspect)) return items;

  const whole = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.min(SCALE, 3000 / Math.max(whole.width, whole.height)) });
  const canvas = new OffscreenCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise;
  const isBlank = ({ transform, width }: TextItem): boolean => {
    const [a, b, c, d, x, y] = transform as [number, number, number, number, number, number];
    const along = width / Math.hypot(a, b);
    const [x1, y1] = viewport.convertToViewportPoint(x + c * 0.1, y + d * 0.1) as [number, number];
    const [x2, y2] = viewport.convertToViewportPoint(x + a * along + c * 0.6, y + b * along + d * 0.6) as [
      number,
      number,
    ];
    const [left, top] = [Math.min(x1, x2), Math.min(y1, y2)];
    const size = (from: number, length: number, limit: number): number =>
      Math.max(1, Math.min(Math.abs(length), limit - from - 1));
    const { data } = context.getImageData(
      left,
      top,
      size(left, x2 - x1, canvas.width),
      size(top, y2 - y1, canvas.height),
    );
    return data.every((value, at) => Math.abs(value - data[at % 4]!) < LEAST_CONTRAST);
  };
  return items.filter((item) => !(isSuspect(item) && isBlank(item)));
}
