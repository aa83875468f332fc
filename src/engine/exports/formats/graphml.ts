import { escapeUTF8 } from 'entities';
import { type ExportedPage, type ExportFiles, linkedPages, type Snapshot } from '../snapshot';

/** XML cannot hold most control characters, even escaped. */
const xml = (text: string): string => escapeUTF8(text.toWellFormed().replace(/(?![\t\n])\p{Cc}|[\ufffe\uffff]/gu, ''));

const ATTRIBUTES: [name: string, type: string, valueOf: (page: ExportedPage) => string | number | null][] = [
  ['label', 'string', ({ title }) => title],
  ['type', 'string', ({ type, kind }) => type ?? kind],
  ['status', 'string', ({ status }) => status],
  ['tags', 'string', ({ tags }) => tags.join(', ') || null],
  ['claims', 'int', ({ claims }) => claims.length],
  ['disputed', 'int', ({ claims }) => claims.filter(({ disputed }) => disputed).length],
];

function nodeOf(page: ExportedPage): string {
  const data = ATTRIBUTES.flatMap(([name, , valueOf]) => {
    const value = valueOf(page);
    return value === null ? [] : `<data key="${name}">${xml(String(value))}</data>`;
  });
  return `    <node id="${xml(page.path)}">${data.join('')}</node>`;
}

export function render(snapshot: Snapshot): ExportFiles {
  const edgesOf = (page: ExportedPage): string[] =>
    linkedPages(snapshot, page).map((target) => `    <edge source="${xml(page.path)}" target="${xml(target)}"/>`);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...ATTRIBUTES.map(([name, type]) => `  <key id="${name}" for="node" attr.name="${name}" attr.type="${type}"/>`),
    '  <graph edgedefault="directed">',
    ...snapshot.pages.map(nodeOf),
    ...snapshot.pages.flatMap(edgesOf),
    '  </graph>',
    '</graphml>\n',
  ];
  return new Map([['wiki.graphml', lines.join('\n')]]);
}
