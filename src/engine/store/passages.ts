import type { Block } from '../markdown/blocks';
import { boundedSentenceSpans } from '../text/sentences';
import { estimateTokens } from '../text/tokens';
import { foldSpace } from '../text/words';

export interface Passage {
  section: string;
  start: number;
  /** What a reader sees, a line for each block. */
  text: string;
  /** The same, verbatim but for white space. */
  written: string;
}

const PASSAGE_TOKENS = 220;
const CALLOUT_OPENING = /^(\[![\w-]+\][+-]?[ \t]*)(.*)[\s>]*/;
/** What continues a block quote on its next line. */
const QUOTE_MARKS = /\n[ \t]*>[> \t]*/g;

/** To Markdown, a callout's type, title and first paragraph are one block. This parts the last two, and drops the first. */
function withTitleApart(text: string, block: Block): Block[] {
  const [opening, type = '', title = ''] = CALLOUT_OPENING.exec(text.slice(block.start, block.end)) ?? [];
  if (block.kind !== 'paragraph' || !opening) return [block];
  const start = block.start + type.length;
  return [
    { ...block, start, end: start + title.length },
    { ...block, start: block.start + opening.length },
  ];
}

/** Cuts blocks into runs of whole sentences that stay within one section. `read` turns a piece into plain text. */
export function passagesOf(text: string, blocks: Block[], read: (piece: string, block: Block) => string): Passage[] {
  const passages: Passage[] = [];
  let section = '';
  let room = 0;
  for (const block of blocks.flatMap((each) => withTitleApart(text, each))) {
    const content = text.slice(block.start, block.end);
    if (block.kind === 'heading') {
      section = read(content, block);
      room = 0;
      continue;
    }
    const spans =
      estimateTokens(content) > PASSAGE_TOKENS ? boundedSentenceSpans(content) : [{ start: 0, end: content.length }];
    for (const [index, { start, end }] of spans.entries()) {
      const piece = read(content.slice(start, end), block);
      if (!piece) continue;
      const tokens = estimateTokens(piece);
      const written = piece.includes('\n') ? piece : foldSpace(content.slice(start, end).replace(QUOTE_MARKS, '\n'));
      const joint = index === 0 ? '\n' : start === spans[index - 1]!.end ? '' : ' ';
      if (tokens <= room) {
        passages.at(-1)!.text += joint + piece;
        passages.at(-1)!.written += joint + written;
      } else {
        passages.push({ section, start: block.start + start, text: piece, written });
        room = PASSAGE_TOKENS;
      }
      room -= tokens;
    }
  }
  return passages;
}
