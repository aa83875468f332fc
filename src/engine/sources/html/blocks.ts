/** From an HTML tree to a source's blocks. */
import { maxBy, unique } from '../../collections';
import { inertCode, inertTable } from '../../markdown/inert';
import { foldSpace } from '../../text/words';
import type { TextBuilder } from '../text-builder';
import { visibleText } from '../visible-text';

const BLOCK =
  /^(address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|h\d|header|hgroup|hr|li|main|nav|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|tr|ul)$/;
const SILENT = /^(script|style|title|button|textarea)$/;
const MAX_SPAN = 100;

const isElement = (node: Node): node is Element => node.nodeType === 1;
const tagOf = (element: Element): string => element.localName.toLowerCase();
const tidy = (text: string): string => foldSpace(visibleText(text));

function numberIn(element: Element, attribute: string): number | undefined {
  const number = parseInt(element.getAttribute(attribute) ?? '');
  return number >= 0 ? number : undefined;
}

function isNoteMark(element: Element): boolean {
  const isLinked =
    tagOf(element) === 'sup' && (!!element.querySelector('a[href*="#"]') || /^\[.*\]$/.test(element.textContent));
  return (
    isLinked || /footnote-backref|noteref|backlink/.test(`${element.className} ${element.getAttribute('epub:type')}`)
  );
}

function inlineText(node: Node): string {
  if (!isElement(node)) return node.nodeType === 3 ? (node.textContent ?? '') : '';
  const tag = tagOf(node);
  if (SILENT.test(tag) || isNoteMark(node)) return '';
  if (tag === 'br') return '\n';
  const text = [...node.childNodes].map(inlineText).join('');
  // Without the caret, ten to the sixth would read as 106.
  if (tag === 'sup' && /^[−-]?\d/.test(text)) return `^${text}`;
  return BLOCK.test(tag) ? `\n${text}\n` : text;
}

/** How many rows at the top hold only column names. A table of nothing else has one such row. */
function headerDepth(rows: Element[]): number {
  const isHeader = (row: Element): boolean =>
    tagOf(row.parentElement!) === 'thead' || [...row.children].every((cell) => tagOf(cell) === 'th');
  // A single cell across the table is a title, or heads the rows below it.
  return Math.max(
    1,
    rows.findIndex((row) => row.children.length < 2 || !isHeader(row)),
  );
}

/** A cell that spans rows is repeated in each, so that every row stands alone. Rows of column names become one. */
function cellsOf(table: Element): string[][] {
  const rows = [...table.querySelectorAll('tr')].filter((row) => row.closest('table') === table);
  const depth = headerDepth(rows);
  const grid = rows.map((): string[] => []);
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of row.children) {
      while (grid[y]![x] !== undefined) x++;
      const span = (name: string): number => Math.min(MAX_SPAN, numberIn(cell, name) || 1);
      const text = tidy(inlineText(cell));
      const namesGroup = depth > 1 && y < depth;
      for (const spanned of grid.slice(y, y + span('rowspan')))
        for (let across = 0; across < span('colspan'); across++)
          spanned[x + across] = across === 0 || namesGroup ? text : '';
    }
  }
  const header = grid.splice(0, depth);
  const names = Array.from(maxBy(header, ({ length }) => length) ?? [], (_, x) =>
    unique(header.flatMap((row) => row[x] || [])).join(' '),
  );
  return [names, ...grid].map((row) => Array.from(row, (cell) => cell ?? '')).filter((row) => row.some(Boolean));
}

/** `levelOf` may move a heading to another level. */
export function addHtml(
  builder: TextBuilder,
  root: Element,
  levelOf: (heading: Element, level: number) => number = (_, level) => level,
): void {
  let text = '';
  let marker: string | undefined;
  const flush = (): void => {
    const content = tidy(text);
    text = '';
    if (!content) return;
    const isFormula = /^\$\$[^$]+\$\$$/.test(content);
    builder.add(isFormula ? 'formula' : marker ? 'item' : 'paragraph', content, { marker });
    marker = undefined;
  };

  const addTable = (table: Element): boolean => {
    const rows = cellsOf(table);
    const isLayout = rows.length < 2 || rows.every((row) => row.length < 2) || !!table.querySelector('h1, h2, pre');
    if (isLayout) return false;
    builder.add('paragraph', tidy(table.querySelector('caption')?.textContent ?? ''));
    builder.add('table', inertTable(rows));
    return true;
  };

  const visitChildren = (parent: Element, depth: number): void => {
    let number = numberIn(parent, 'start') ?? 1;
    for (const node of parent.childNodes) {
      if (!isElement(node) || !(BLOCK.test(tagOf(node)) || node.querySelector('p, div, li, pre, table, h1, h2, h3'))) {
        // Two line breaks are how some pages end a paragraph.
        if (isElement(node) && tagOf(node) === 'br' && /\u2028\s*$/.test(text.slice(-40))) flush();
        else text += isElement(node) && tagOf(node) === 'br' ? '\u2028' : inlineText(node);
        continue;
      }
      const tag = tagOf(node);
      flush();
      if (tag === 'li') {
        number = numberIn(node, 'value') ?? number;
        marker = '  '.repeat(Math.max(0, depth - 1)) + (tagOf(parent) === 'ol' ? `${number++}. ` : '- ');
      }
      if (/^h[1-6]$/.test(tag))
        builder.add('heading', tidy(inlineText(node)), { level: Math.min(6, levelOf(node, Number(tag[1]))) });
      else if (tag === 'pre') {
        const code = visibleText(inlineText(node)).replace(/^\n+/, '').trimEnd();
        const language = /\blang(?:uage)?-(\w+)/.exec(
          `${node.className} ${node.querySelector('code')?.className}`,
        )?.[1];
        if (code) builder.add('code', inertCode(code, language ?? ''));
      } else if (tag !== 'table' || !addTable(node)) visitChildren(node, depth + Number(tag === 'ul' || tag === 'ol'));
      flush();
      if (tag === 'li') marker = undefined;
    }
  };
  visitChildren(root, 0);
  flush();
}
