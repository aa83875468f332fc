import { Document, isMap, isNode, isScalar, parseDocument, visit } from 'yaml';
import { lineEndOf, splice, wholeLines } from './splice';

export interface Frontmatter {
  data: Record<string, unknown>;
  /** Where the body starts. */
  end: number;
  /** Why `data` is empty although the file has frontmatter. */
  error?: string;
}

const FRONTMATTER = /^(\uFEFF?---[ \t]*\r?\n)((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;
/** To YAML, a no-break space is part of a value. */
const TRAILING_SPACE = /(?<![ \t\r\n])[ \t\r\n]*$/;

export function readFrontmatter(text: string): Frontmatter {
  const match = FRONTMATTER.exec(text);
  if (!match) return { data: {}, end: text.startsWith('\uFEFF') ? 1 : 0 };
  const end = match[0].length;
  const document = parseDocument(match[2]!, { logLevel: 'silent' });
  try {
    if (document.errors[0]) throw document.errors[0];
    // Prose between two rules is not frontmatter.
    if (document.contents && !isMap(document.contents)) return { data: {}, end: 0 };
    return { data: (document.toJS() as Record<string, unknown> | null) ?? {}, end };
  } catch (error) {
    return { data: {}, end, error: (error as Error).message.split('\n')[0]! };
  }
}

/** A value that people write as a list, a comma-separated string or one scalar. */
export function listOf(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : typeof value === 'string' ? value.split(',') : [value];
  return items.flatMap((item) => textOf(item) ?? []);
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

function entryLines(key: string, value: unknown): string {
  const document = new Document({ [key]: value });
  visit(document, { Seq: (_key, list) => void (list.flow = list.items.every(isScalar)) });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function setEntry(text: string, key: string, value: unknown): string {
  const [, opening = '', yaml = ''] = FRONTMATTER.exec(text)!;
  const { contents } = parseDocument(yaml);
  const pair = isMap(contents)
    ? contents.items.find((item) => isScalar(item.key) && item.key.value === key)
    : undefined;
  const entry = value === undefined ? '' : entryLines(key, value).replaceAll('\n', lineEndOf(text));
  let change = { start: yaml.length, end: yaml.length, insert: entry };
  if (pair) {
    const start = pair.key.range[0];
    const end = yaml.slice(0, (isNode(pair.value) ? pair.value : pair.key).range[1]).search(TRAILING_SPACE);
    // Replacing only up to the value's end keeps a comment that follows it.
    change = entry
      ? { start, end, insert: entry.replace(TRAILING_SPACE, '') }
      : { ...wholeLines(yaml, { start, end }), insert: '' };
  }
  return opening + splice(yaml, [change]) + text.slice(opening.length + yaml.length);
}

/**
 * Sets keys, or removes those given as undefined. Every other byte stays, and so does a value that is already
 * equal. Frontmatter that is broken, or that the edit would break, is left as it is.
 */
export function setFrontmatter(text: string, values: Record<string, unknown>): string {
  const { data, end, error } = readFrontmatter(text);
  const changed = Object.entries(values).filter(([key, value]) => JSON.stringify(data[key]) !== JSON.stringify(value));
  if (error || changed.length === 0) return text;
  const eol = lineEndOf(text);
  const framed = end > 1 ? text : `${text.slice(0, end)}---${eol}---${eol}${text ? eol : ''}${text.slice(end)}`;
  const edited = changed.reduce((result, [key, value]) => setEntry(result, key, value), framed);
  return readFrontmatter(edited).error ? text : edited;
}
