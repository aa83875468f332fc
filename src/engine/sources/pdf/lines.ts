/** From a page's pieces of text to its lines, in reading order. */
import { groupBy, maxBy } from '../../collections';
import { isProse, joined, type Line, RIGHT_TO_LEFT, tidied } from './runs';
import { withTables } from './tables';

const MIN_COLUMN_LINES = 3;
const MIN_NUMBERED_LINES = 20;
/** In font sizes: wider than any space between words. */
const CELL_GAP = 0.9;

/** The x between two columns of prose, if there are any. */
function gutterOf(runs: Line[]): number | undefined {
  const prose = runs.filter(isProse);
  const support = (x: number): number => {
    const left = prose.filter((run) => run.right <= x);
    const right = prose.filter((run) => run.left >= x);
    const sideBySide = right.filter((run) => left.some((other) => Math.abs(other.y - run.y) < run.size));
    return sideBySide.length - (prose.length - left.length - right.length) / 4;
  };
  const gutter = maxBy(new Set(prose.map((run) => Math.floor(run.left) - 1)), support);
  return gutter !== undefined && support(gutter) >= MIN_COLUMN_LINES - 1 ? gutter : undefined;
}

/** Runs that span the gutter cut the page into bands, each read left column first. Within a column, the file's order holds. */
function inReadingOrder(given: Line[]): Line[][] {
  const divide = gutterOf(given);
  const runs = withTables(given, divide !== undefined);
  const gutter = runs === given ? divide : gutterOf(runs);
  if (gutter === undefined) return [runs];
  const spanning = runs.filter((run) => run.left < gutter && run.right > gutter + 1).sort((a, b) => a.y - b.y);
  const bands = [...spanning, undefined].map((below) => ({
    left: [] as Line[],
    right: [] as Line[],
    below: below ? [below] : [],
  }));
  for (const run of runs) {
    if (spanning.includes(run)) continue;
    const band = bands.find(({ below: [below] }) => !below || run.y < below.y + below.size / 2)!;
    const sharesBaseline = band.below[0] && Math.abs(band.below[0].y - run.y) < run.size / 2;
    (sharesBaseline ? band.below : run.left < gutter ? band.left : band.right).push(run);
  }
  const isRightToLeft = runs.filter((run) => RIGHT_TO_LEFT.test(run.text)).length > runs.length / 2;
  return bands.flatMap(({ left, right, below }) => [
    ...(isRightToLeft ? [right, left] : [left, right]).flatMap(inReadingOrder),
    below.sort((a, b) => a.left - b.left),
  ]);
}

/** Court transcripts and manuscripts number their lines in the margin. */
function withoutLineNumbers(runs: Line[]): Line[] {
  const numbers = runs.filter(({ text, cells }) => !cells && /^\d{1,4}$/.test(text.trim()));
  const margin = [...groupBy(numbers, ({ right }) => Math.round(right / 40)).values()].find(
    (column) =>
      column.length >= MIN_NUMBERED_LINES &&
      column.every(({ text }, index) => Number(text) === Number(column[0]!.text) + index),
  );
  // The numbers of a table's rows have several cells beside them.
  return margin && runs.length < margin.length * 2.9 ? runs.filter((run) => !margin.includes(run)) : runs;
}

export function linesOf(pieces: Line[]): Line[] {
  return inReadingOrder(withoutLineNumbers(joined(pieces, CELL_GAP)))
    .flatMap((column) => joined(column, Infinity))
    .map((line) => ({ ...line, text: tidied(line.text) }))
    .filter((line) => line.text);
}
