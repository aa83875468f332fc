/** Which format a file is of. Each format's name is that of its file in `formats/`. */
import { IbidError } from '../errors';

/** The fence language of each kind of source code, by extension. */
export const LANGUAGES: Record<string, string> = {
  ...Object.fromEntries(
    'c cpp css go java js jsx php r scala sh sql swift toml ts tsx xml ini'.split(' ').map((name) => [name, name]),
  ),
  h: 'c',
  cc: 'cpp',
  hpp: 'cpp',
  cs: 'csharp',
  mjs: 'js',
  cjs: 'js',
  mts: 'ts',
  kt: 'kotlin',
  py: 'python',
  rb: 'ruby',
  rs: 'rust',
  bash: 'sh',
  zsh: 'sh',
  lua: 'text',
  dart: 'text',
  zig: 'text',
  vue: 'html',
  svelte: 'html',
  proto: 'text',
};

const EXTENSIONS = {
  pdf: 'pdf',
  markdown: 'md markdown mdx',
  text: 'txt text log rst adoc org tex',
  docx: 'docx docm',
  pptx: 'pptx pptm',
  spreadsheet: 'xlsx xlsm xls',
  csv: 'csv tsv',
  epub: 'epub',
  html: 'html htm xhtml',
  subtitles: 'srt vtt',
  data: 'json yaml yml',
  transcript: 'jsonl ndjson',
  archive: 'zip',
  image: 'png jpg jpeg webp gif bmp',
  code: Object.keys(LANGUAGES).join(' '),
};

export type Format = keyof typeof EXTENSIONS;

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, list]) => list.split(' ').map((name) => [name, format as Format])),
);

export function formatOfExtension(extension: string): Format | undefined {
  return BY_EXTENSION.get(extension);
}

const PACKAGES: [string, Format][] = [
  ['word/document.xml', 'docx'],
  ['ppt/presentation.xml', 'pptx'],
  ['xl/workbook.xml', 'spreadsheet'],
  ['META-INF/container.xml', 'epub'],
];

export async function formatOfSignature(bytes: Uint8Array, name: string): Promise<Format | undefined> {
  const head = String.fromCharCode(...bytes.subarray(0, 100));
  if (head.startsWith('%PDF-')) return 'pdf';
  if (/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s.test(head) || (head.startsWith('BM') && bytes[9] === 0))
    return 'image';
  if (head.startsWith('\xd0\xcf\x11\xe0')) return 'spreadsheet';
  if (!head.startsWith('PK') || bytes[2]! > 5) return undefined;
  const { filesIn } = await import('./unzip');
  const paths = new Set((await filesIn(bytes, { name })).map(({ path }) => path));
  if (paths.has('content.xml') && paths.has('META-INF/manifest.xml'))
    throw new IbidError('unsupported_format', `${name} is an OpenDocument file. Save it as DOCX, XLSX, PPTX or PDF.`);
  return PACKAGES.find(([path]) => paths.has(path))?.[1] ?? 'archive';
}

/** For a text file whose name says nothing. */
export function formatOfText(start: string): Format {
  const text = start.trimStart();
  if (/^(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body|table)/is.test(text)) return 'html';
  if (/^WEBVTT|^\d+\n\d\d:\d\d:\d\d[,.]\d+ -->/.test(text)) return 'subtitles';
  if (/^\{.*\}\n+\{/.test(text)) return 'transcript';
  if (/^(\{\s*"|\[\s*[{"])/.test(text)) return 'data';
  if (/^#{1,6} \S/m.test(text) || text.startsWith('---\n')) return 'markdown';
  const lines = text
    .replace(/"[^"]*"/g, 'x')
    .split('\n')
    .filter(Boolean)
    .slice(0, 8);
  const isDelimited = [/\t/g, /;(?! )/g, /,(?! )/g].some((mark) => {
    const counts = lines.map((line) => line.match(mark)?.length ?? 0);
    return counts.length > 1 && counts[0]! > 0 && counts.every((count) => count === counts[0]);
  });
  return isDelimited ? 'csv' : 'text';
}
