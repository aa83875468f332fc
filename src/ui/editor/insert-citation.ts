import type { TransactionSpec } from '@codemirror/state';
import { type Evidence, formatCitation, labelOf } from '../../engine/markdown/citations';
import { inert } from '../../engine/markdown/inert';
import { extentOf, isProse, parsePage } from '../../engine/markdown/page';
import { randomId } from '../../engine/text/hash';
import { sentenceSpans } from '../../engine/text/sentences';

/**
 * Cites the sentence that the cursor is in or right after. Anywhere else, such as on an empty line or after a
 * sentence's trailing space, the quotation itself is written, with its citation.
 */
export function citationInsertion(path: string, text: string, cursor: number, evidence: Evidence[]): TransactionSpec {
  const page = parsePage(path, text);
  const block = page.blocks.find(({ start, end }) => start <= cursor && cursor <= end + 1 && text[cursor - 1] !== '\n');
  const claim = page.claims.find((other) => other.start < cursor && cursor <= extentOf(other).end);
  const prose = block && isProse(block) ? block : undefined;
  const from = page.claims.map((other) => extentOf(other).end).findLast((end) => prose && prose.start < end && end < cursor) ?? prose?.start ?? 0;
  const sentence = prose && sentenceSpans(text.slice(from, prose.end)).find(({ start, end }) => from + start < cursor && cursor <= from + end);

  const id = claim?.id ?? randomId();
  const taken = Math.max(0, ...Array.from(text.matchAll(/\[\^([\w-]+?)(?:-(\d+))?\]/g), ([, stem, n = 1]) => (stem === id ? Number(n) : 0)));
  const citations = evidence.map((piece, index) => ({ ...piece, label: labelOf(id, taken + index + 1) }));
  const markers = citations.map(({ label }) => `[^${label}]`).join('');
  const quotation = evidence.map(({ quote }, index) => `${inert(quote)}${index === evidence.length - 1 ? markers : ''}`).join(' ');

  // Frontmatter, headings, code and citation lines take no quotation: it then closes the page's text.
  const isFree = prose || (!block && cursor >= page.frontmatter.end);
  const textEnd = page.blocks.findLast(({ kind }) => kind !== 'footnote')?.end ?? page.frontmatter.end;
  const [at, insert] = claim
    ? [extentOf(claim).end, markers]
    : sentence
      ? [from + sentence.end, markers]
      : isFree
        ? [cursor, quotation + (/^\S/.test(text.slice(cursor, cursor + 1)) ? ' ' : '')]
        : [textEnd, `\n\n${quotation}`];
  const followsCitation = at < text.length && /(^|\n)\[\^[^\n]*\n$/.test(text);
  const lines = citations.map((citation) => `${formatCitation(path, citation)}\n`).join('');
  const gap = followsCitation ? '' : at < text.length && text.endsWith('\n') ? '\n' : '\n\n';
  return {
    changes: [
      { from: at, insert },
      { from: text.length, insert: gap + lines },
    ],
    selection: { anchor: at + insert.length },
    scrollIntoView: true,
  };
}
