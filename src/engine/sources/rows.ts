/** The rows of a sheet as records, each of which keeps its column names and can be cited alone. */
import { countBy } from '../collections';
import { foldSpace } from '../text/words';
import type { TextBuilder } from './text-builder';
import { visibleText } from './visible-text';

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
}

const FIGURE = /^[-+−(]?[$€£¥]? ?\d[\d\s.,:/'-]*[%)]? ?[$€£]?$/;
const LOOKAHEAD = 20;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** Years head columns too. */
function canBeHeader(row: Row): boolean {
  const figures = filled(row).filter((cell) => FIGURE.test(cell));
  return (
    figures.length === 0 || (figures.length > 1 && figures.every((cell) => /^(19|20)\d\d(-\d\d){0,2}$/.test(cell)))
  );
}

/** Empty rows alone start no new table: the next row must also not fit under the header above. */
function startsTable(row: Row, previous: Row, header: string[]): boolean {
  if (row.number - previous.number < 2 || !canBeHeader(row)) return false;
  const isOutside = row.cells.filter((cell, at) => cell && !header[at]).length > filled(row).length / 2;
  return isOutside || row.cells.some((cell, at) => cell && cell.length > 3 && FIGURE.test(previous.cells[at] ?? ''));
}

/** Names that repeat, as under "2023" and "2024", take the name of the group above them. */
function namesIn({ cells, number }: Row, above: Row | undefined): string[] {
  const groups = above?.number === number - 1 && filled(above).length > 1 ? above.cells : [];
  const counts = countBy(cells, (name) => name);
  let group = '';
  return cells.map((name, at) => {
    group = groups[at] || group;
    return name && counts.get(name)! > 1 ? `${group} ${name}`.trim() : name;
  });
}

/** A row under the header with a short word above each column of figures, and nothing above the others. */
function isUnits(row: Row, next: Row | undefined): boolean {
  const fits = (cell: string, at: number): boolean =>
    /^(-|units?|)$/i.test(cell) || (/^\D{1,10}\d?$/.test(cell) && FIGURE.test(next?.cells[at] ?? ''));
  return !!next && row.cells.every(fits);
}

/** Tables that stand side by side: an empty column parts them, and they start or end in different rows. */
function sideBySide(rows: Row[]): Row[][] {
  const used: boolean[] = [];
  for (const { cells } of rows) for (const [at, cell] of cells.entries()) if (cell) used[at] = true;
  const gap = used.findIndex((_, at) => !used[at] && used[at - 1] && used[at - 2]);
  if (gap < 0 || used.slice(gap).filter(Boolean).length < 2) return [rows];
  const [left, right] = [[0, gap], [gap]].map((range) =>
    rows
      .map(({ number, cells }) => ({ number, cells: cells.slice(...range) }))
      .filter((row) => row.cells.some(Boolean)),
  ) as [Row[], Row[]];
  return left[0]!.number === right[0]!.number && left.length === right.length ? [rows] : [left, ...sideBySide(right)];
}

/** `placeOf` gives the label and the fragment that cite a row. Returns the title above the header, if there is one. */
export function addRows(
  builder: TextBuilder,
  given: Row[],
  placeOf: (number: number) => [string, string],
): string | undefined {
  const rows = given
    .map(({ number, cells }) => ({ number, cells: Array.from(cells, (cell) => foldSpace(visibleText(cell ?? ''))) }))
    .filter((row) => row.cells.some(Boolean));
  return sideBySide(rows).map((table) => addTables(builder, table, placeOf))[0];
}

function addTables(
  builder: TextBuilder,
  rows: Row[],
  placeOf: (number: number) => [string, string],
): string | undefined {
  let header: string[] | undefined;
  let headerAt = 0;
  let title: string | undefined;
  for (const [index, row] of rows.entries()) {
    builder.at(...placeOf(row.number));
    const next = rows[index + 1];
    const opensTable = !!header && !!next && startsTable(row, rows[index - 1]!, header);
    if (opensTable && (filled(row).length > 1 || canBeHeader(next!))) header = undefined;
    if (!header) {
      const width = Math.max(...rows.slice(index, index + LOOKAHEAD).map((below) => filled(below).length));
      const isAbove =
        next && filled(row).length < width && filled(next).length > filled(row).length && canBeHeader(next);
      if ((filled(row).length === 1 && width > 1) || isAbove || !next) {
        const text = filled(row).join(' ');
        const isTitle = index === 0 && !!next && text.length < 100;
        if (isTitle) title = text;
        builder.add(isTitle ? 'heading' : 'paragraph', text, isTitle ? { level: 2 } : {});
        continue;
      }
      const isHeader = filled(row).some((cell) => !FIGURE.test(cell)) || canBeHeader(row) || canBeHeader(next);
      header = isHeader ? namesIn(row, rows[index - 1]) : [];
      headerAt = index;
      if (isHeader) continue;
    } else if (index === headerAt + 1 && isUnits(row, next)) {
      header = header.map((name, at) =>
        /^(-|units?|)$/i.test(row.cells[at] ?? '') ? name : `${name} (${row.cells[at]!.replace(/^[([]|[)\]]$/g, '')})`,
      );
      continue;
    }
    const names = header;
    const fields = row.cells.flatMap((cell, at) => (!cell ? [] : names[at] ? `${names[at]}: ${cell}` : cell));
    builder.add('item', fields.join('; '), { isRecord: true });
  }
  return title;
}
