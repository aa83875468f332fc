/** Finds tables by the alignment of their cells. Ruling lines are not looked at. */
import { countBy, maxBy } from '../../collections';
import { isProse, type Line, tidied, WORD } from './runs';

interface Row {
  y: number;
  size: number;
  runs: Line[];
}

type Column = Pick<Line, 'left' | 'right'>;

export const CAPTION = /^\[?(fig(ure|\.)|table|abbildung|tabelle) ?[\dIVX.]+[:.]|^\[?[表图圖図표] ?\d/i;
const MIN_ROWS = 3;
const FIGURE = /^[\d.,/%]+$/;
/** Displayed formulas and tables of contents align as tables do. */
const NO_CELL = /[=⇒∑∂{}∣∈]|\. \. \.|(^|,)[()](,|$)/;

function rowsOf(runs: Line[]): Row[] {
  const rows: Row[] = [];
  for (const run of runs.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && run.y - row.y < run.size * 0.35) row.runs.push(run);
    else rows.push({ y: run.y, size: run.size, runs: [run] });
  }
  for (const row of rows) row.runs.sort((a, b) => a.left - b.left);
  return rows;
}

/** Stretches of rows that no paragraph, caption or wide gap interrupts. */
function bandsOf(rows: Row[]): Row[][] {
  const bands: Row[][] = [[]];
  for (const row of rows) {
    const last = bands.at(-1)!.at(-1);
    const isText = (row.runs.length < 3 && row.runs.some(isProse)) || CAPTION.test(row.runs[0]!.text);
    if (last && (isText || row.y - last.y > row.size * 3.2)) bands.push([]);
    if (!isText) bands.at(-1)!.push(row);
  }
  return bands;
}

function columnsOf(rows: Row[]): Column[] {
  const columns: Column[] = [];
  for (const { left, right } of rows.flatMap(({ runs }) => runs).sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}

const overlap = (a: Column, b: Column): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** A row with few cells is the wrapped text of the nearest full row, or a label that spans several. */
function cellsOf(band: Row[], full: Row[], columns: Column[]): string[][] {
  const cells = new Map<Row, string[]>();
  const firstData = full.find(({ runs }) => runs.some(({ text }) => FIGURE.test(text)));
  for (const row of band) {
    const nearest = full.includes(row) ? row : maxBy(full, ({ y }) => -Math.abs(y - row.y) + (y < row.y ? 1 : 0))!;
    const isHeader = firstData && row.y < firstData.y - row.size * 0.8 && firstData.y - band[0]!.y < row.size * 5.5;
    const owner = isHeader ? band[0]! : Math.abs(nearest.y - row.y) < row.size * 1.45 ? nearest : row;
    if (!cells.has(owner)) cells.set(owner, Array<string>(columns.length).fill(''));
    const own = cells.get(owner)!;
    for (const run of row.runs) {
      const at = columns.indexOf(maxBy(columns, (column) => overlap(column, run))!);
      own[at] = tidied(`${own[at]} ${run.text}`);
    }
  }
  return [...cells.values()];
}

/** A heading set left above figures set right makes two columns, which are never both filled. */
function withoutSplitColumns(cells: string[][]): string[][] {
  const at = cells[0]!.findIndex((_, index) => index > 0 && cells.every((row) => !row[index] || !row[index - 1]));
  return at < 0 ? cells : withoutSplitColumns(cells.map((row) => row.toSpliced(at - 1, 2, row[at - 1]! + row[at]!)));
}

function tableOf(rows: Row[], hasColumnsOfProse: boolean): { table: Line; runs: Line[] } | undefined {
  const counts = countBy(rows, ({ runs }) => runs.length);
  const usual = maxBy(counts, ([width, count]) => (width > 1 ? width * count : 0))?.[0] ?? 0;
  const full = rows.filter(({ runs }) => runs.length >= Math.max(2, usual * 0.6));
  if (full.length < MIN_ROWS || full.length < rows.length * 0.4) return undefined;
  const typical = full.filter(({ runs }) => runs.length === usual);
  const aligned = columnsOf(typical);
  if (typical.length < (usual === 2 ? rows.length * 0.75 : 2) || aligned.length < usual) return undefined;
  const isSentence = (run: Line): boolean => isProse(run) && (usual < 5 || !/^(\S+ ){0,5}\S*$/.test(run.text));
  if (hasColumnsOfProse && full.filter(({ runs }) => runs.some(isSentence)).length > full.length * 0.4)
    return undefined;

  const reach = full[0]!.size * 2.5;
  const band = rows.filter(({ y, runs }) => {
    const margin = runs.length > 1 ? reach : reach * 0.55;
    return y > full[0]!.y - margin && y < full.at(-1)!.y + reach * 0.55;
  });
  const strays = full.flatMap(({ runs }) => runs).filter((run) => aligned.every((other) => overlap(other, run) <= 0));
  const columns = columnsOf([...typical, { ...full[0]!, runs: strays }]);
  const cells = withoutSplitColumns(cellsOf(band, full, columns));
  if (cells.filter((row) => NO_CELL.test(row.join())).length > cells.length * 0.25) return undefined;
  if (cells.length < 2 || cells.flat().filter(Boolean).length < cells.flat().length / 2) return undefined;
  // Matrices, the ticks of a plot and lettered lists align too, but have no words to head them.
  const labels = columns.length === 2 ? cells.map((row) => row[0]!) : cells[0]!;
  const hasLabels =
    labels.filter((cell) => WORD.test(cell)).length >= labels.length * (columns.length === 2 ? 0.8 : 0.3);
  if (!hasLabels && (full.length < 8 || columns.length < 4 || typical.length < full.length / 2)) return undefined;
  const runs = band.flatMap((row) => row.runs);
  const text = cells.flat().join(' ');
  return { runs, table: { ...runs[0]!, text, cells, left: columns[0]!.left, right: columns.at(-1)!.right } };
}

/** Replaces the runs of each table by one line that holds its cells. */
export function withTables(runs: Line[], hasColumnsOfProse: boolean): Line[] {
  let result = runs;
  for (const band of bandsOf(rowsOf(runs.filter(({ cells }) => !cells)))) {
    const found = band.length >= MIN_ROWS && tableOf(band, hasColumnsOfProse);
    if (!found) continue;
    const taken = new Set(found.runs);
    const rest = result.filter((run) => !taken.has(run));
    // Programs draw tables in any order, so it goes after the text that stands just above it.
    const above = maxBy(
      rest.filter(({ y }) => y < found.table.y),
      ({ y }) => y,
    );
    result = rest.toSpliced(rest.findLastIndex(({ y }) => y === above?.y) + 1, 0, found.table);
  }
  return result;
}
