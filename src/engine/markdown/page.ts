import { sentenceSpans, type Span } from '../text/sentences';
import { type Block, blocksOf } from './blocks';
import { type Citation, claimOfLabel, parseCitation } from './citations';
import { type Frontmatter, readFrontmatter } from './frontmatter';
import { type Link, linksIn, withoutCode } from './links';
import { plainText } from './plain';

export interface Marker extends Span {
  label: string;
}

/** One sentence or list item that ends in citations, or a table, formula or code block with them below it. */
export interface Claim extends Span {
  id: string;
  /** The span as it is written, without its markers. */
  markdown: string;
  text: string;
  isBlock: boolean;
  markers: Marker[];
  /** One for each marker that has its citation line. */
  citations: Citation[];
  /** The block that holds the markers. */
  block: Block;
  section: string;
}

export interface Page {
  path: string;
  text: string;
  frontmatter: Frontmatter;
  blocks: Block[];
  claims: Claim[];
  citations: Map<string, Citation & Span>;
  links: Link[];
}

const MARKER = /(?<!(?<!\\)\\(?:\\\\){0,20})\[\^([\w-]+)\]/g;
const CLAIM_LABEL = /^[a-z0-9]{6}(-\d+)?$/;

export function isProse(block: Block): boolean {
  return block.kind === 'paragraph' || block.kind === 'item';
}

/** Runs of adjacent markers with one stem. */
function markerRuns(text: string, block: Block, isCitation: (label: string) => boolean): Marker[][] {
  const runs: Marker[][] = [];
  const markdown = text.slice(block.start, block.end);
  if (!markdown.includes('[^')) return runs;
  for (const { 0: whole, 1: label = '', index } of withoutCode(markdown).matchAll(MARKER)) {
    if (!isCitation(label)) continue;
    const marker = { label, start: block.start + index, end: block.start + index + whole.length };
    const previous = runs.at(-1)?.at(-1);
    if (previous && !text.slice(previous.end, marker.start).trim()) runs.at(-1)!.push(marker);
    else runs.push([marker]);
  }
  return runs;
}

function claimsOf(text: string, blocks: Block[], citations: Page['citations'], notes: Set<string>): Claim[] {
  const isCitation = (label: string): boolean => citations.has(label) || (CLAIM_LABEL.test(label) && !notes.has(label));
  const claims: Claim[] = [];
  let section = '';
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'heading') section = plainText(text.slice(block.start, block.end));
    if (!isProse(block)) continue;
    let from = block.start;
    for (const markers of markerRuns(text, block, isCitation)) {
      const sentence = sentenceSpans(text.slice(from, markers[0]!.start)).at(-1);
      const above = blocks[index - 1];
      const carried = above && /^(table|code|formula)$/.test(above.kind) ? above : undefined;
      const span = sentence ? { start: from + sentence.start, end: from + sentence.end } : carried;
      from = markers.at(-1)!.end;
      if (!span) continue;
      const markdown = text.slice(span.start, span.end);
      claims.push({
        id: claimOfLabel(markers[0]!.label),
        start: span.start,
        end: span.end,
        markdown,
        // A claim that is struck out whole has no plain text, and keeps its marks.
        text: (sentence && plainText(markdown)) || markdown.replaceAll('\r', ''),
        isBlock: !sentence,
        markers,
        citations: markers.flatMap(({ label }) => citations.get(label) ?? []),
        block,
        section,
      });
    }
  }
  return claims;
}

/** Reads any Markdown file. Everything found keeps its offsets in `text`, so that edits can be splices. */
export function parsePage(path: string, text: string): Page {
  const frontmatter = readFrontmatter(text);
  const blocks = blocksOf(text, frontmatter.end);
  const citations: Page['citations'] = new Map();
  const notes = new Set<string>();
  const links = linksIn(path, text, { start: 0, end: frontmatter.end });
  for (const block of blocks) {
    const line = block.kind === 'footnote' ? text.slice(block.start, block.end) : undefined;
    const citation = line && parseCitation(path, line);
    if (citation) citations.set(citation.label, { ...citation, start: block.start, end: block.end });
    else if (line) notes.add(line.slice(2, line.indexOf(']')));
    if (!citation && block.kind !== 'code' && block.kind !== 'formula') links.push(...linksIn(path, text, block));
  }
  return { path, text, frontmatter, blocks, citations, links, claims: claimsOf(text, blocks, citations, notes) };
}

/** A claim with its markers. */
export function extentOf(claim: Claim): Span {
  return { start: claim.start, end: claim.markers.at(-1)!.end };
}
