import { inertTable } from '../markdown/inert';
import { plainText, tableRows } from '../markdown/plain';
import { readable, type SourceBlock, type SourceText } from '../store/source-text';
import type { TextBuilder } from './text-builder';

/** An item's indentation, and its bullet or number. The later paragraphs of a Markdown item have only the first. */
export function markerOf({ text }: SourceText, { start }: SourceBlock): string {
  return text
    .slice(text.lastIndexOf('\n', start - 1) + 1, start)
    .replace(/^( *> ?)+/, '')
    .replaceAll('\t', '    ');
}

/** Adds one text to a larger one, under that one's title. With `name`, its places are cited as "name, p. 3". */
export function addPart(builder: TextBuilder, part: SourceText, name?: string): void {
  let next = 0;
  for (const block of part.blocks) {
    const { kind, start, end, level } = block;
    const given = part.text.slice(start, end);
    const isKept = !part.isMarkdown || kind === 'code' || kind === 'formula';
    const content = isKept
      ? given
      : kind === 'table'
        ? inertTable(tableRows(given).map((row) => row.map(plainText)))
        : readable(part, given);
    const places = [];
    for (; (part.locators[next]?.offset ?? Infinity) < end; next++) {
      const { offset, label } = part.locators[next]!;
      places.push({ offset: Math.max(0, offset - start), label: `${name}, ${label}`, fragment: '' });
    }
    builder.add(kind === 'html' ? 'paragraph' : kind, content, {
      ...block,
      level: level && Math.min(6, level + 1),
      places,
      marker: kind === 'item' ? markerOf(part, block) : undefined,
    });
  }
}
