import type { Block } from '../../markdown/blocks';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';

const PARAGRAPH = /\S[^\n]*(?:\n(?![ \t]*(?:\n|$|[-*•] |\d{1,2}[.)] |#{1,6} ))[^\n]*)*/g;
const HEADING = /^(#{1,6}) +([^\n]+)\n?|^([^\n]{1,80})\n(?:={3,}|-{3,})[ \t]*(?:\n|$)/;
const BULLET = /^(?:[-*•]|\d{1,2}[.)]) +/;

function blocksIn(paragraph: string, start: number): Block[] {
  const end = start + paragraph.trimEnd().length;
  if (!/[\p{L}\p{N}]/u.test(paragraph)) return [];
  const [whole, marks, marked, underlined] = HEADING.exec(paragraph) ?? [];
  if (whole) {
    const title = (marked ?? underlined)!;
    const at = start + whole.indexOf(title, marks?.length);
    const level = marks?.length ?? (whole.includes('\n=') ? 1 : 2);
    return [
      { kind: 'heading', level, start: at, end: at + title.trimEnd().length },
      ...blocksIn(paragraph.slice(whole.length), start + whole.length),
    ];
  }
  const bullet = BULLET.exec(paragraph)?.[0];
  return [{ kind: bullet ? 'item' : 'paragraph', start: start + (bullet?.length ?? 0), end }];
}

/** A few words on a line of their own, with no full stop, above a paragraph. */
function standsAsHeading(text: string, block: Block, next: Block | undefined): boolean {
  const content = text.slice(block.start, block.end);
  const isTitleLike = /^[^\n\d:=]{2,60}$/.test(content) && /[\p{L})]$/u.test(content) && content.split(' ').length <= 6;
  return (
    block.kind === 'paragraph' &&
    isTitleLike &&
    next?.kind === 'paragraph' &&
    /[.!?。]/.test(text.slice(next.start, next.end))
  );
}

/** Plain text keeps its lines, and every `*` or `_` in it is just that character. */
export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const text = decodeText(bytes, name);
  const blocks = [...text.matchAll(PARAGRAPH)]
    .flatMap((match) => blocksIn(match[0], match.index))
    .map((block, index, all): Block =>
      standsAsHeading(text, block, all[index + 1]) ? { ...block, kind: 'heading', level: index ? 2 : 1 } : block,
    );
  const title = blocks[0]?.level === 1 ? text.slice(blocks[0].start, blocks[0].end) : undefined;
  return { text, isMarkdown: false, blocks, locators: [], facts: { title } };
}
