import type { TextItem } from 'pdfjs-dist/types/src/display/api';
import { groupBy, maxBy, sum } from '../../engine/collections';
import { foldCase } from '../../engine/text/words';

/** A stretch of one text item, by character offsets. */
export interface Stretch {
  item: TextItem;
  start: number;
  end: number;
}

/** The fewest letters that count as a piece of a quote. */
const SHORTEST_PIECE = 12;

/** Extraction rejoins hyphens and mends spaces and ligatures (also lam-alef), so only other letters and digits count. */
export function lettersOf(text: string): string {
  return foldCase(text).replace(/[^\p{L}\p{N}]|[\p{Lm}لاأإآ]/gu, '');
}

/** A table's cells may be drawn in any order, so a row is the baseline that holds the most of them. */
export function findRow(items: TextItem[], row: string): Stretch[] {
  const cells = row.split('|').map(lettersOf);
  const inCells = items.filter(({ str }) => lettersOf(str) && cells.some((cell) => cell.includes(lettersOf(str))));
  const baselines = groupBy(inCells, ({ transform }) => Math.round((transform[5] as number) / 3));
  const best = maxBy(baselines.values(), (own) =>
    sum(new Set(own.map(({ str }) => lettersOf(str))), ({ length }) => length),
  );
  return (best ?? []).map((item) => ({ item, start: 0, end: item.str.length }));
}

/**
 * Finds as much of `letters` as a page holds, from their start, in pieces: a quote may be interrupted by a
 * column break or a footnote. `rest` is what must be on the next page.
 */
export function findOnPage(items: TextItem[], letters: string): { stretches: Stretch[]; rest: string } {
  let page = '';
  const places: Stretch[] = [];
  for (const item of items) {
    for (const { 0: character, index } of item.str.matchAll(/./gu)) {
      const folded = lettersOf(character);
      page += folded;
      for (let n = 0; n < folded.length; n++) places.push({ item, start: index, end: index + character.length });
    }
  }

  const stretches: Stretch[] = [];
  let rest = letters;
  let from = 0;
  while (rest) {
    let length = 0;
    while (length < rest.length && page.includes(rest.slice(0, length + 1))) length++;
    const piece = rest.slice(0, length);
    const isLastOnPage = page.slice(-200).includes(piece) && length > 2;
    if (
      length < Math.min(SHORTEST_PIECE, letters.length) &&
      !(stretches.length === 0 && isLastOnPage) &&
      !(length === rest.length && page.includes(piece, from))
    )
      break;
    const at =
      length < SHORTEST_PIECE && length < rest.length
        ? page.lastIndexOf(piece)
        : page.includes(piece, from)
          ? page.indexOf(piece, from)
          : page.indexOf(piece);
    for (const place of places.slice(at, at + length)) {
      const last = stretches.at(-1);
      if (last?.item === place.item) last.end = Math.max(last.end, place.end);
      else stretches.push({ ...place });
    }
    from = at + length;
    rest = rest.slice(length);
  }
  return { stretches, rest };
}
