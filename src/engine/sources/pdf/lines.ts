/** From a page's pieces of text to its lines, in reading order. */
import { maxBy } from '../../collections';

/** Text on one baseline. `y` grows down the page. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  font: string;
  page: number;
}

const MIN_COLUMN_LINES = 3;

function continues(line: Line, piece: Line, maxGap: number): boolean {
  const size = Math.max(line.size, piece.size);
  const isRightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(line.text + piece.text) && piece.left < line.left;
  const gap = isRightToLeft ? line.left - piece.right : piece.left - line.right;
  return Math.abs(piece.y - line.y) < size * 0.6 && gap > -size * 1.5 && gap < size * maxGap;
}

/** Joins consecutive pieces on one baseline that are less than `maxGap` font sizes apart. */
function joined(pieces: Line[], maxGap: number): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (!line || !continues(line, piece, maxGap)) {
      lines.push({ ...piece });
      continue;
    }
    const gap = Math.max(piece.left - line.right, line.left - piece.right);
    const isRaised = piece.size < line.size * 0.85 && piece.y < line.y - line.size * 0.2;
    // Without the caret, ten to the sixth would read as 106.
    const isExponent = isRaised && /\d$/.test(line.text) && /^[−-]?\d/.test(piece.text);
    const joint = isExponent ? '^' : gap > Math.min(line.size, piece.size) * 0.15 ? ' ' : '';
    if (piece.text.length > line.text.length) Object.assign(line, { y: piece.y, size: piece.size, font: piece.font });
    line.text += joint + piece.text;
    line.left = Math.min(line.left, piece.left);
    line.right = Math.max(line.right, piece.right);
  }
  return lines;
}

/** The x between two columns of prose, if there are any. */
function gutterOf(runs: Line[]): number | undefined {
  const prose = runs.filter((run) => run.right - run.left > run.size * 9 && run.text.length >= 12);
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
function inReadingOrder(runs: Line[]): Line[][] {
  const gutter = gutterOf(runs);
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
  const isRightToLeft = runs.filter((run) => /^[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(run.text)).length > runs.length / 2;
  return bands.flatMap(({ left, right, below }) => [
    ...(isRightToLeft ? [right, left] : [left, right]).flatMap(inReadingOrder),
    below.sort((a, b) => a.left - b.left),
  ]);
}

const SPACING_ACCENTS: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
};

function tidied(text: string): string {
  return text
    .replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2e80-\u2fdf]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(
      /([¨´ˆ˜ˇ]) ?([aeiouyczsnr])/gi,
      (_match, accent: string, letter: string) => letter + SPACING_ACCENTS[accent]!,
    )
    .replace(/\p{Cc}/gu, ' ')
    .replace(/\s+/g, ' ')
    .normalize('NFC')
    .trim();
}

export function linesOf(pieces: Line[]): Line[] {
  return inReadingOrder(joined(pieces, 0.9))
    .flatMap((column) => joined(column, Infinity))
    .map((line) => ({ ...line, text: tidied(line.text) }))
    .filter((line) => line.text);
}
