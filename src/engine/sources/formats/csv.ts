import Papa from 'papaparse';
import { countBy, maxBy } from '../../collections';
import { IbidError } from '../../errors';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { checkRows, LIMITS } from '../limits';
import { addRows } from '../rows';

const DELIMITERS = ['\t', ';', '|', ','];
const DECIMAL_COMMA = /^[-+]?(\d+|\d{1,3}([.\s]\d{3})+),\d+$/;
const COULD_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** The one that gives the most rows of equal width. Papa's own guess fails on a title above the header. */
function delimiterOf(text: string): string {
  return maxBy(DELIMITERS, (delimiter) => {
    const rows = Papa.parse<string[]>(text, { delimiter, preview: 100, skipEmptyLines: true }).data;
    const widths = countBy(rows, ({ length }) => length);
    widths.delete(1);
    return Math.max(0, ...widths.values()) + Number(delimiter === '\t') / 2;
  })!;
}

/** "1,234" alone could be either, so a column is converted only if another of its values settles it. */
function withDecimalPoints(rows: string[][]): string[][] {
  const columnsWith = (test: (cell: string) => boolean): Set<number> =>
    new Set(rows.flatMap((row) => row.flatMap((cell, at) => (test(cell.trim()) ? at : []))));
  const commas = columnsWith((cell) => DECIMAL_COMMA.test(cell) && !COULD_BE_THOUSANDS.test(cell));
  const converted = (cell: string): string =>
    DECIMAL_COMMA.test(cell) || /^[-+]?\d{1,3}(\.\d{3})+$/.test(cell)
      ? cell.replace(/[.\s]/g, '').replace(',', '.')
      : cell;
  const points = columnsWith((cell) => /^[-+]?\d+\.(\d{1,2}|\d{4,})$/.test(cell));
  return rows.map((row) => row.map((cell, at) => (commas.has(at) && !points.has(at) ? converted(cell.trim()) : cell)));
}

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const whole = decodeText(bytes, name);
  const [hint = '', declared] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const delimiter = declared ?? delimiterOf(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, preview: LIMITS.rows + 2 });
  checkRows(name, data.length - 1);
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed)
    throw new IbidError('corrupt', `${name}: a quotation mark in row ${(unclosed.row ?? 0) + 1} is never closed.`);
  const rows = (delimiter === ',' ? data : withDecimalPoints(data)).map((cells, index) => ({
    number: index + 1,
    cells,
  }));
  const builder = new TextBuilder();
  const title = addRows(builder, rows, (number) => [`row ${number}`, `row=${number}`]);
  return builder.build({ title });
}
