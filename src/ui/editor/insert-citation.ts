import type { TransactionSpec } from '@codemirror/state';
import { type Evidence, formatCitation, labelOf } from '../../engine/markdown/citations';
import { inert } from '../../engine/markdown/inert';
import { extentOf, isProse, type Page, parsePage } from '../../engine/markdown/page';
import { wholeLines } from '../../engine/markdown/splice';
import { randomId } from '../../engine/text/hash';
import { sentenceSpans } from '../../engine/text/sentences';

/** The end of the uncited sentence that the cursor is in or right after. */
function sentenceEnd({ text, blocks, claims }: Page, cursor: number): number | undefined {
  const block = blocks.find((other) => isProse(other) && other.start < cursor && cursor <= other.end);
  if (!block) return undefined;
  const from = Math.max(block.start, ...claims.map((claim) => extentOf(claim).end).filter((end) => end < cursor));
  const to = Math.min(block.end, ...claims.map(({ start }) => start).filter((start) => start >= cursor));
  const sentence = sentenceSpans(text.slice(from, to)).find(
    ({ start, end }) => from + start < cursor && cursor <= from + end,
  );
  return sentence && from + sentence.end;
}

/** Where a paragraph can go: after the block at the cursor, or with no cursor after the last. */
function paragraphPlace({ text, blocks, frontmatter }: Page, cursor: number): number {
  const block = blocks.findLast(({ kind, start }) => kind !== 'footnote' && (cursor < 0 || start <= cursor));
  return block ? wholeLines(text, block.quote ?? block).end : frontmatter.end;
}

/** Cites the sentence at the cursor. Anywhere else, such as on an empty line, the quotation itself is written. */
export function citationInsertion(path: string, text: string, cursor: number, evidence: Evidence[]): TransactionSpec {
  const page = parsePage(path, text);
  const claim = page.claims.find((other) => other.start < cursor && cursor <= extentOf(other).end);
  const id = claim?.id ?? randomId();
  const labels = [...text.matchAll(/\[\^([\w-]+?)(?:-(\d+))?\]/g)].filter(([, stem]) => stem === id);
  const taken = Math.max(0, ...labels.map(([, , n = 1]) => Number(n)));
  const citations = evidence.map((piece, index) => ({ ...piece, label: labelOf(id, taken + index + 1) }));
  const markers = citations.map(({ label }) => `[^${label}]`).join('');

  const end = claim ? extentOf(claim).end : sentenceEnd(page, cursor);
  const at = end ?? paragraphPlace(page, cursor);
  const quotation = evidence.map(({ quote }) => inert(quote)).join(' ');
  const cited = end ? markers : `${at === 0 ? '' : text[at - 1] === '\n' ? '\n' : '\n\n'}${quotation}${markers}`;
  const insert = cited + (end ? '' : /^./.test(text.slice(at, at + 1)) ? '\n\n' : '\n');

  const ending = text.slice(0, at) + insert + text.slice(at);
  const gap = /(^|\n)(\[\^.*)?\n$/.test(ending) ? '' : ending.endsWith('\n') ? '\n' : '\n\n';
  const lines = citations.map((citation) => `${formatCitation(path, citation)}\n`).join('');
  return {
    changes: [
      { from: at, insert },
      { from: text.length, insert: gap + lines },
    ],
    selection: { anchor: at + cited.length },
    scrollIntoView: true,
  };
}
