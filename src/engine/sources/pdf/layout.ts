/** From the text items of a PDF's pages to a source's text. It needs no browser. */
import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import type { Extracted } from '../extracted';
import { TextBuilder } from '../text-builder';
import { withoutFurniture } from './furniture';
import { ENDS_SENTENCE } from './headings';
import { linesOf } from './lines';
import { paragraphsOf } from './paragraphs';
import { factsOf, type PdfInfo } from './pdf-facts';
import type { Line } from './runs';

export interface PageText {
  lines: Line[];
  /** Text that runs across the page's own direction: a stamp, a watermark or the label of an axis. */
  sideways: string;
}

type Matrix = [number, number, number, number, number, number];

/** In points. Smaller text cannot be read, and is there to be hidden. */
const SMALLEST_TEXT = 2;

/** `view` maps the PDF's coordinates to those of the page as it is shown. */
export function pageTextOf(
  { items, styles }: Pick<TextContent, 'items' | 'styles'>,
  view: number[],
  page: number,
): PageText {
  const [p, q, r, s, dx, dy] = view as Matrix;
  // By the quarter turns of their baseline. A table may be set sideways on an upright page.
  const turned: Line[][] = [[], [], [], []];
  for (const item of items) {
    if (!('str' in item) || !item.str.trim()) continue;
    const [a, b, c, d, e, f] = item.transform as Matrix;
    const quarters = Math.atan2(q * a + s * b, p * a + r * b) / (Math.PI / 2);
    const turn = (Math.round(quarters) + 4) % 4;
    const size = Math.hypot(c, d);
    if (size < SMALLEST_TEXT || Math.abs(quarters - Math.round(quarters)) > 0.16) continue;
    const [across, down] = [p * e + r * f + dx, q * e + s * f + dy];
    const [left, y] = [
      [across, down],
      [down, -across],
      [-across, -down],
      [-down, across],
    ][turn] as [number, number];
    const isMonospaced = styles[item.fontName]?.fontFamily === 'monospace';
    turned[turn]!.push({
      text: item.str,
      left,
      right: left + item.width,
      y,
      size,
      font: item.fontName,
      isMonospaced,
      page,
    });
  }
  const [main, ...others] = turned.sort((a, b) => b.length - a.length);
  return {
    lines: linesOf(main!),
    sideways: others
      .flat()
      .map(({ text }) => text)
      .join(' '),
  };
}

export function documentOf(pages: PageText[], info: PdfInfo): Extracted {
  const kept = withoutFurniture(pages.map(({ lines }) => lines));
  const lines = kept.flat();
  const paragraphs = lines.length > 0 ? paragraphsOf(lines) : [];
  const furniture = pages[0]!.lines.filter((line) => !kept[0]!.includes(line)).map(({ text }) => text);
  const facts = factsOf(info, paragraphs, [pages[0]!.sideways, ...furniture].join('\n'));
  const builder = new TextBuilder();
  for (const [index, paragraph] of paragraphs.entries()) {
    const isByline =
      index < 4 &&
      !!facts.authors?.[0] &&
      paragraph.text.startsWith(facts.authors[0]) &&
      !ENDS_SENTENCE.test(paragraph.text);
    builder.add(paragraph.kind, paragraph.text, isByline ? { ...paragraph, isAside: true } : paragraph);
  }
  return builder.build(facts);
}
