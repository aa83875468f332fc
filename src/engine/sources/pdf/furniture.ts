import { countBy, sum, unique } from '../../collections';
import type { Line } from './runs';

/** The lines of a page's top and bottom rows, where those stand apart from the text. */
function marginLines(lines: Line[]): Line[] {
  const fromEdge = (sorted: Line[]): Line[] => {
    const gapAt = sorted.slice(0, 5).findIndex((line, index) => {
      const next = sorted[index + 1];
      return !next || Math.abs(next.y - line.y) > line.size * 1.6;
    });
    return sorted.slice(0, gapAt + 1);
  };
  const sorted = lines.toSorted((a, b) => a.y - b.y);
  return unique([...fromEdge(sorted), ...fromEdge(sorted.toReversed())]).filter(({ cells }) => !cells);
}

/** What a running header has in common with its repeats: its words, or a number that rises with the page. */
function signatures({ text, y, page }: Line): string[] {
  const row = Math.round(y / 4);
  const numbers = [/^\d+\b/.exec(text), /\b\d+$/.exec(text)].flatMap((match) =>
    match ? [Number(match[0]) - page] : [],
  );
  const words = /[.。]$/.test(text) && text.length > 30 ? text : text.replace(/\d+/g, '#');
  return unique([`${row} ${words}`, ...numbers.map((offset) => `${row} page ${offset}`)]);
}

/** Drops running headers, footers and page numbers. */
export function withoutFurniture(pages: Line[][]): Line[][] {
  const candidates = pages.flatMap(marginLines);
  const repeats = countBy(candidates.flatMap(signatures), (signature) => signature);
  const needed = pages.length > 4 ? 3 : 2;
  const isFurniture = (line: Line): boolean =>
    /^(page )?[-– ]*(\d{1,4}|[ivx]{1,5})[-– ]*((of|\/) ?\d+)?$/i.test(line.text) ||
    signatures(line).some((signature) => repeats.get(signature)! >= needed);
  const furniture = new Set(candidates.filter(isFurniture));
  // Pages that are alike, such as copies of one form, are not all header.
  const isWholeText =
    furniture.size > sum(pages, ({ length }) => length) / 2 && [...furniture].some(({ text }) => text.length > 40);
  return isWholeText ? pages : pages.map((lines) => lines.filter((line) => !furniture.has(line)));
}
