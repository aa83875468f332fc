/** A source as numbered sentences: the only things that a model can point at. */
import { batchesOf } from '../collections';
import type { Block } from '../markdown/blocks';
import { inertCode, inertFormula, inertTable, unescapeMarkdown } from '../markdown/inert';
import { plainText, tableRows } from '../markdown/plain';
import { readable, type SourceBlock, type SourceText } from '../store/source-text';
import { boundedSentenceSpans, type Span } from '../text/sentences';
import { foldSpace } from '../text/words';
import { markerOf } from './parts';
import { isListing, referencesIn, resolveKeys } from './references';

export interface Sentence extends Span {
  /** Its position among the source's sentences. */
  index: number;
  /** Shared by the sentences of one paragraph. */
  paragraph: number;
  form: 'sentence' | 'item' | 'block';
  /** For a nested item, the `paragraph` of the outermost item around it. */
  within?: number;
  /** Verbatim, with white space folded. For a table, formula or code block, its first line. */
  quote: string;
  /** As it reads, with reference keys resolved. For a table, formula or code block, its inert Markdown. */
  text: string;
  /** The headings above it, outermost first. */
  headings: string[];
  /** The works that it refers to, as "Cope (1987)". */
  references: string[];
}

type Piece = Pick<Sentence, 'start' | 'end' | 'form' | 'quote' | 'text'>;

/** Longer tables and code blocks are carried over in parts. */
const MAX_BLOCK_LENGTH = 6000;
const MAX_RECORD_LENGTH = 900;
/** Comments, footnote and callout marks, embedded files, and the tags and block id that end a paragraph. */
const NO_PROSE =
  /(?<!`)<!--(?:(?!<!--)[\s\S])*?-->|^\[\^[^\]]+\]:|^\[![\w-]+\][+-]?|!\[\[[^\]\n]{1,300}\]\]|(?<=^|[.!?。] )(?:#\p{L}[\p{L}\p{N}/_-]* ?){1,20}(?:\^[\w-]+)?$|(?<= )\^[a-z\d-]{4,}$/gu;
/** A line such as "You must never:" turns the items below it into their opposite. */
const REVERSES_LIST =
  /(?:\b(?:not(?! limited| only)|never|cannot|avoid|false|myths?|forbidden|prohibited|nicht|nie|niemals|keine?|verboten)\b|n['’]t\b|不要|不得|禁止).*[:：]$/i;
const HAS_WORDS = /[\p{L}\p{N}]/u;

function linesOf(content: string, offset: number): (Span & { text: string })[] {
  return [...content.matchAll(/^.*$/gm)].map(({ 0: text, index }) => ({
    text,
    start: offset + index,
    end: offset + index + text.length,
  }));
}

function carriedPieces(source: SourceText, block: Block): Piece[] {
  const content = source.text.slice(block.start, block.end);
  const lines = linesOf(content, block.start);
  const piece = (part: typeof lines, text: string): Piece[] => {
    const first = part.find((line) => HAS_WORDS.test(line.text));
    return first
      ? [{ start: first.start, end: part.at(-1)!.end, form: 'block', quote: foldSpace(first.text), text }]
      : [];
  };
  const parts = (all: typeof lines): (typeof lines)[] =>
    batchesOf(all, MAX_BLOCK_LENGTH, (line) => line.text.length + 1);
  if (block.kind === 'formula') return piece(lines, inertFormula(content.slice(2, -2)));
  if (block.kind === 'table') {
    const head = lines.slice(0, 2);
    return parts(lines.slice(2)).flatMap((rows, index) => {
      const cells = tableRows([...head, ...rows].map((line) => line.text).join('\n'));
      const table = inertTable(cells.map((row) => row.map(source.isMarkdown ? plainText : unescapeMarkdown)));
      return piece(index === 0 ? [...head, ...rows] : rows, table);
    });
  }
  const [, fence, language = ''] = /^(`{3,}|~{3,})\s*(\w*)/.exec(content) ?? [];
  const code = fence ? lines.slice(1, lines.at(-1)!.text.trim().startsWith(fence) ? -1 : undefined) : lines;
  return parts(code).flatMap((part) => piece(part, inertCode(part.map((line) => line.text).join('\n'), language)));
}

function prosePieces(source: SourceText, block: SourceBlock): Piece[] {
  const content = source.text.slice(block.start, block.end);
  if (block.kind === 'html' && /<(script|style|template)\b|\bhidden\b|display:\s*none/i.test(content)) return [];
  // A sentence inside a comment is not part of what the source shows.
  const visible = source.isMarkdown ? content.replace(NO_PROSE, (hidden) => ' '.repeat(hidden.length)) : content;
  const isWhole = block.isRecord && content.length <= MAX_RECORD_LENGTH;
  return (isWhole ? [{ start: 0, end: content.length }] : boundedSentenceSpans(visible)).map(({ start, end }) => ({
    start: block.start + start,
    end: block.start + end,
    form: block.kind === 'item' ? 'item' : 'sentence',
    quote: foldSpace(content.slice(start, end)),
    text: readable(source, visible.slice(start, end)),
  }));
}

type Found = Omit<Sentence, 'index' | 'references'>;

/** Makes one sentence of a reversing line and its list, as far as that fits a prompt, so that no item stands alone. */
function withReversedLists(source: SourceText, found: Found[]): Found[] {
  const joined: Found[] = [];
  let lead: Found | undefined;
  for (const sentence of found) {
    const isNext = lead && /^[\s>*+\-\d.)]*$/.test(source.text.slice(lead.end, sentence.start));
    if (lead && isNext && sentence.form === 'item' && sentence.end - lead.start <= MAX_RECORD_LENGTH) {
      lead.text = /[:：]$/.test(lead.text) ? `${lead.text} ` : `${lead.text.replace(/[.!;,。]$/, '')}; `;
      lead.text += sentence.text;
      lead.end = sentence.end;
      lead.quote = foldSpace(source.text.slice(lead.start, lead.end));
      continue;
    }
    lead = sentence.form === 'sentence' && REVERSES_LIST.test(sentence.text) ? sentence : undefined;
    joined.push(sentence);
  }
  return joined;
}

/** For each block that is a nested item, the index of the outermost item around it. */
function outermostItems(source: SourceText): (number | undefined)[] {
  let open: { index: number; indent: number } | undefined;
  return source.blocks.map((block, index) => {
    const indent = block.kind === 'item' ? markerOf(source, block).search(/\S|$/) : undefined;
    if (open && indent !== undefined && indent > open.indent + 1) return open.index;
    open = indent === undefined ? undefined : { index, indent };
    return undefined;
  });
}

/** Reference lists and tables of contents are left out. */
export function sentencesOfSource(source: SourceText): Sentence[] {
  const found: Found[] = [];
  let trail: { level: number; name: string }[] = [];
  let listing = '';
  const outer = outermostItems(source);
  for (const [paragraph, block] of source.blocks.entries()) {
    const content = source.text.slice(block.start, block.end);
    if (block.kind === 'heading') {
      const level = block.level ?? 1;
      trail = [
        ...trail.filter((heading) => heading.level < level && !isListing(heading.name)),
        { level, name: readable(source, content) },
      ];
    } else if (
      isListing(trail.at(-1)?.name ?? '') &&
      (/\d|^\[/.test(content) || block.kind === 'item' || content.length < 80)
    ) {
      listing += `${content}\n`;
    } else if (!block.isAside) {
      const headings = trail.map(({ name }) => name).filter((name) => !isListing(name));
      const pieces = /^(table|code|formula)$/.test(block.kind)
        ? carriedPieces(source, block)
        : prosePieces(source, block);
      for (const piece of pieces)
        if (HAS_WORDS.test(piece.text)) found.push({ ...piece, paragraph, headings, within: outer[paragraph] });
    }
  }
  const references = referencesIn(listing);
  return withReversedLists(source, found).map((sentence, index) => {
    const { text, names } =
      sentence.form === 'block' ? { text: sentence.text, names: [] } : resolveKeys(sentence.text, references);
    return { ...sentence, index, text, references: names };
  });
}
