import { type CellObject, read as readWorkbook, SSF, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { sum } from '../../collections';
import { IbidError } from '../../errors';
import type { ZipEntry } from '../../folder/zip';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { authorsIn } from '../facts';
import { checkRows, LIMITS } from '../limits';
import { addRows, type Row } from '../rows';
import { filesIn } from '../unzip';

const formats = SSF as {
  is_date(format: string): boolean;
  format(format: string, value: number, options?: { date1904?: boolean }): string;
};

/** As the sheet shows it, except that dates are ISO: 01/02/2024 means two different days. */
function textOf(cell: CellObject | undefined, date1904: boolean | undefined): string {
  if (cell?.v === undefined || cell.z === ';;;') return '';
  if (typeof cell.v !== 'number' || cell.t !== 'n') return cell.w ?? String(cell.v);
  const format = String(cell.z ?? 'General');
  if (format === 'General') return String(Number(cell.v.toPrecision(15)));
  const codes = format.replace(/\[[^\]]*\]|"[^"]*"/g, '');
  if (!formats.is_date(format) || !/[dy]/i.test(codes)) return cell.w ?? String(cell.v);
  const iso =
    (/d/i.test(codes) ? 'yyyy-mm-dd' : 'yyyy-mm') +
    (/h/i.test(codes) ? ' hh:mm' : '') +
    (/s/i.test(codes) ? ':ss' : '');
  return formats.format(iso, cell.v, { date1904 });
}

function rowsOf(sheet: WorkSheet, date1904: boolean | undefined): Row[] {
  const grid = (sheet['!data'] ?? []) as (CellObject[] | undefined)[];
  // A cell merged down several rows belongs to each of them.
  for (const { s: first, e: last } of sheet['!merges'] ?? []) {
    const cell = grid[first.r]?.[first.c];
    for (const row of grid.slice(first.r + 1, last.r + 1))
      if (row && cell && row.some((other) => other?.v !== undefined)) row[first.c] = cell;
  }
  return grid.flatMap((row, y) =>
    row && !sheet['!rows']?.[y]?.hidden
      ? { number: y + 1, cells: row.map((cell, x) => (sheet['!cols']?.[x]?.hidden ? '' : textOf(cell, date1904))) }
      : [],
  );
}

/** Parsing a million rows is slow, so a workbook that could hold so many has them counted first. */
async function checkRowsIn(files: ZipEntry[], name: string): Promise<void> {
  const sheets = files.filter(({ path }) => /^xl\/worksheets\/[^/]+\.xml$/.test(path));
  if (sum(sheets, ({ size }) => size) < LIMITS.rows * '<row><c/></row>'.length) return;
  let rows = 0;
  for (const { read: unpack } of sheets)
    checkRows(name, (rows += new TextDecoder().decode(await unpack()).match(/<\/(\w+:)?row>/g)?.length ?? 0));
}

async function open(bytes: Uint8Array, options: ExtractOptions): Promise<WorkBook> {
  const { name } = options;
  const isZip = bytes[0] === 0x50;
  if (isZip) await checkRowsIn(await filesIn(bytes, options), name);
  try {
    // Without its styles, a sheet does not say which rows and columns are hidden.
    return readWorkbook(bytes, { dense: true, cellNF: true, cellStyles: true, cellFormula: false, cellHTML: false });
  } catch (error) {
    const { message } = error as Error;
    if (/password|encrypt/i.test(message))
      throw new IbidError('encrypted', `${name} is protected by a password. Save a copy without it.`);
    if (isZip || /\.xls\w?$/i.test(name)) throw error;
    throw new IbidError('unsupported_format', `${name} is in an old Office format. Save it as DOCX, PPTX or PDF.`);
  }
}

export async function read(bytes: Uint8Array, options: ExtractOptions): Promise<Extracted> {
  const book = await open(bytes, options);
  const builder = new TextBuilder();
  const omissions: string[] = [];
  const titles: (string | undefined)[] = [];
  const hasSeveral = book.SheetNames.length > 1;
  let count = 0;
  for (const [index, name] of book.SheetNames.entries()) {
    const sheet = book.Sheets[name];
    if (!sheet || book.Workbook?.Sheets?.[index]?.Hidden) {
      omissions.push(`The sheet “${name}” is ${sheet ? 'hidden' : 'damaged'}, and was left out.`);
      continue;
    }
    if ([...(sheet['!rows'] ?? []), ...(sheet['!cols'] ?? [])].some((line) => line?.hidden))
      omissions.push(`Hidden rows or columns of “${name}” were left out.`);
    const rows = rowsOf(sheet, book.Workbook?.WBProps?.date1904);
    checkRows(options.name, (count += rows.length));
    if (hasSeveral && rows.length > 0) builder.add('heading', name, { level: 2 });
    titles.push(
      addRows(builder, rows, (row) => [`${hasSeveral ? `${name}, ` : ''}row ${row}`, `sheet=${index + 1}&row=${row}`]),
    );
  }
  const { Title, Author } = book.Props ?? {};
  return builder.build({
    title: Title || (hasSeveral ? undefined : titles[0]),
    authors: authorsIn(Author).filter((author) => author.includes(' ')),
    omissions,
  });
}
