/** Opens the lines that another tool's `^[file:12-18]` cites, or a YAML or JSON file. It only reads. */
import { z } from 'zod';
import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { baseName, checkedPath, extensionOf, isData, isMarkdown, stemOf } from '../folder/paths';
import type { CitedLines } from '../markdown/line-citations';
import type { Database } from '../store/database';
import { MAX_NOTE_BYTES } from '../store/file-updates';
import { resolveLink } from '../store/queries';

export interface OpenedLines {
  path: string;
  /** The cited lines with some before and after them, or the start of the file. */
  lines: string[];
  /** The number of the first of `lines`. */
  from: number;
  total: number;
  /** The cited lines alone. Empty if the file has no such lines. */
  quote: string;
  /** The page of the PDF that they were extracted from. */
  page?: number;
}

const SOURCE_FOLDERS = ['', 'sources/', 'raw_sources/', 'raw/sources/', 'raw/'];
const EXTRACTED = '.synthadoc/extracted';
const SURROUNDING_LINES = 30;
const MAX_LINES = 5000;
const pageMap = z.record(z.string(), z.number());

const isText = (path: string): boolean =>
  isMarkdown(path) || isData(path) || /^(txt|csv|tsv|rst|html?)$/.test(extensionOf(path));

async function pageAt(folder: Folder, name: string, line: number): Promise<number | undefined> {
  const map = await folder.read(`${EXTRACTED}/${baseName(name)}.pagemap`);
  const starts = pageMap.safeParse(map && (await new Response(map).json().catch(() => undefined))).data ?? {};
  return Object.entries(starts).findLast(([first]) => Number(first) <= line)?.[1];
}

export async function openLines(folder: Folder, db: Database, cited: CitedLines): Promise<OpenedLines> {
  const name = checkedPath(cited.file);
  const originals = isText(name)
    ? [...SOURCE_FOLDERS.map((directory) => directory + name), resolveLink(db, name)?.path]
    : [];
  const extracted = `${EXTRACTED}/${stemOf(name)}.txt`;
  // Synthadoc counts lines in the text that it extracted, even from a text file.
  for (const path of cited.firstLine ? [extracted, ...originals] : [...originals, extracted]) {
    const file = path && (await folder.read(path));
    if (!file) continue;
    const all = (await file.slice(0, MAX_NOTE_BYTES).text()).split(/\r?\n/);
    const { firstLine = 0, lastLine = firstLine } = cited;
    const from = Math.max(1, Math.min(firstLine, all.length) - SURROUNDING_LINES);
    const to = Math.min(firstLine ? lastLine + SURROUNDING_LINES : Infinity, from + MAX_LINES - 1);
    return {
      path,
      lines: all.slice(from - 1, to),
      from,
      total: all.length,
      quote: firstLine ? all.slice(firstLine - 1, lastLine).join('\n') : '',
      page: path === extracted ? await pageAt(folder, name, firstLine) : undefined,
    };
  }
  throw new IbidError('not_found', `The text of ${cited.file} is not in this folder.`);
}
