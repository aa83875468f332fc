/** Edits to a page's claims. Each returns the new text, and touches no byte that it was not asked to. */
import { groupBy } from '../collections';
import { nameKey } from '../text/names';
import type { Span } from '../text/sentences';
import { closingLine } from './blocks';
import { type Citation, type Evidence, formatCitation, labelOf } from './citations';
import { inert } from './inert';
import { type Claim, extentOf, type Page, parsePage } from './page';
import { plainText } from './plain';
import { lineEndOf, lineRemovals, type Splice, splice, wholeLines } from './splice';

export interface NewClaim {
  id: string;
  /** Already inert, and one sentence unless it is a block. */
  markdown: string;
  form: 'sentence' | 'item' | 'block';
  /** Whether it goes on in the list item before it. */
  continues?: boolean;
  /** One level only: a deeper item would read as code once the claims above it had gone. */
  isNested?: boolean;
  evidence: Evidence[];
}

export interface NewParagraph {
  /** Empty for the lead section. */
  heading: string;
  claims: NewClaim[];
  /** Whether it goes before the claims that the lead section has already. */
  opensPage?: boolean;
}

export const SEE_ALSO = 'See also';

/** Adds blocks after the line that `offset` is on, with blank lines around them. */
export function blocksAfter(text: string, offset: number, markdown: string): Splice {
  const at = offset ? wholeLines(text, { start: offset, end: offset - 1 }).end : 0;
  const before = at === 0 ? '' : text[at - 1] === '\n' ? '\n' : '\n\n';
  const after = /^[ \t]*[^ \t\r\n]/.test(text.slice(at, at + 80)) ? '\n\n' : '\n';
  return { start: at, end: at, insert: (before + markdown + after).replaceAll('\n', lineEndOf(text)) };
}

function closingOf({ text, blocks }: Page): Splice[] {
  const line = closingLine(text, blocks);
  const insert = `${text.endsWith('\n') ? '' : '\n'}${line}\n`.replaceAll('\n', lineEndOf(text));
  return line ? [{ start: text.length, end: text.length, insert }] : [];
}

export function withCitations(page: Page, splices: Splice[], citations: Citation[]): string {
  if (citations.length === 0) return splice(page.text, splices);
  const text = splice(page.text, [...closingOf(page), ...splices]);
  const followsCitation = /^\[\^[^\]]+\]:[^\n]*\n$/.test(text.slice(text.lastIndexOf('\n', text.length - 2) + 1));
  const gap = followsCitation ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  const lines = citations.map((citation) => `${formatCitation(page.path, citation)}\n`).join('');
  return text + (gap + lines).replaceAll('\n', lineEndOf(text));
}

export function citationsOf(claim: NewClaim): Citation[] {
  return claim.evidence.map((evidence, index) => ({ ...evidence, label: labelOf(claim.id, index + 1) }));
}

const markersOf = (citations: Citation[]): string => citations.map(({ label }) => `[^${label}]`).join('');

export function claimMarkdown(claim: NewClaim): string {
  return claim.markdown + (claim.form === 'block' ? '\n\n' : '') + markersOf(citationsOf(claim));
}

function paragraphMarkdown(claims: NewClaim[]): string {
  const joint = ({ form, continues, isNested }: NewClaim, previous: NewClaim | undefined): string => {
    const bullet = form === 'item' ? '- ' : '';
    if (!previous) return bullet;
    if (form !== previous.form || form === 'block') return `\n\n${bullet}`;
    return form === 'item' && !continues ? `\n${isNested ? '  ' : ''}- ` : ' ';
  };
  return claims.map((claim, index) => joint(claim, claims[index - 1]) + claimMarkdown(claim)).join('');
}

/** Where the section under `heading` ends; for a heading that the page lacks, where a new section belongs. */
function endOfSection(page: Page, heading: string): { offset: number; exists: boolean } {
  const ends = new Map([['', page.frontmatter.end]]);
  let current = '';
  let beforeSeeAlso = page.frontmatter.end;
  for (const [index, block] of page.blocks.entries()) {
    if (block.kind === 'footnote') continue;
    const isTitle = index === 0 && block.level === 1;
    if (block.kind === 'heading' && !isTitle) current = nameKey(plainText(page.text.slice(block.start, block.end)));
    const underline = block.kind === 'heading' && /^[ \t]*\r?\n[=-]+/.exec(page.text.slice(block.end, block.end + 200));
    const end = block.quote?.end ?? block.end + (underline ? underline[0].length : 0);
    ends.set(current, end);
    if (current !== nameKey(SEE_ALSO)) beforeSeeAlso = end;
  }
  const offset = ends.get(nameKey(heading));
  return { offset: offset ?? beforeSeeAlso, exists: offset !== undefined };
}

/** Adds Markdown to the end of each heading's section, making those that are missing. */
export function sectionAdditions(page: Page, additions: { heading: string; markdown: string }[]): Splice[] {
  const sections = [...groupBy(additions, ({ heading }) => nameKey(heading)).values()].map((group) => {
    const { heading } = group[0]!;
    const { offset, exists } = endOfSection(page, heading);
    const blocks = [...(exists ? [] : [`## ${inert(heading)}`]), ...group.map(({ markdown }) => markdown)];
    return { offset, exists, markdown: blocks.join('\n\n') };
  });
  const existingFirst = sections.toSorted((a, b) => Number(b.exists) - Number(a.exists));
  return [...groupBy(existingFirst, ({ offset }) => offset)].map(([offset, group]) =>
    blocksAfter(page.text, offset, group.map(({ markdown }) => markdown).join('\n\n')),
  );
}

export function addParagraphs(page: Page, paragraphs: NewParagraph[]): string {
  const [first] = page.claims;
  const opening = first && !first.section ? paragraphs.find((each) => each.opensPage && !each.heading) : undefined;
  const additions = paragraphs
    .filter((paragraph) => paragraph !== opening)
    .map(({ heading, claims }) => ({ heading, markdown: paragraphMarkdown(claims) }));
  const splices = sectionAdditions(page, additions);
  if (opening) {
    const { start } = wholeLines(page.text, first!.block.quote ?? (first!.isBlock ? first! : first!.block));
    const insert = `${paragraphMarkdown(opening.claims)}\n\n`.replaceAll('\n', lineEndOf(page.text));
    splices.push({ start, end: start, insert });
  }
  const citations = paragraphs.flatMap(({ claims }) => claims.flatMap(citationsOf));
  return withCitations(page, splices, citations);
}

export function addEvidence(page: Page, additions: Map<string, Evidence[]>): string {
  const splices: Splice[] = [];
  const citations: Citation[] = [];
  for (const [id, evidence] of additions) {
    const claim = page.claims.find((candidate) => candidate.id === id);
    if (!claim) continue;
    let n = 1;
    const added = evidence.map((piece) => {
      do n++;
      while (page.text.includes(`[^${labelOf(id, n)}]`));
      return { ...piece, label: labelOf(id, n) };
    });
    const { end } = extentOf(claim);
    splices.push({ start: end, end, insert: markersOf(added) });
    citations.push(...added);
  }
  return withCitations(page, splices, citations);
}

export function replaceCitations(page: Page, citations: Citation[]): string {
  return splice(
    page.text,
    citations.flatMap((citation) => {
      const line = page.citations.get(citation.label);
      return line ? { start: line.start, end: line.end, insert: formatCitation(page.path, citation) } : [];
    }),
  );
}

/** Splices that take claims and their markers out of the body, and the lines that this leaves empty. */
export function claimRemovals({ text }: Page, claims: Claim[]): Splice[] {
  const emptied: Span[] = claims.filter((claim) => claim.isBlock);
  const inline: Splice[] = [];
  for (const [block, removed] of groupBy(claims, (claim) => claim.block)) {
    const splices = removed.map((claim): Splice => {
      const { end } = extentOf(claim);
      const start = Math.max(claim.start, block.start);
      const opensBlock = removed.every((other) => other.start >= start) && start === block.start;
      return { start: !opensBlock && text[start - 1] === ' ' ? start - 1 : start, end, insert: '' };
    });
    const relative = splices.map((part) => ({ ...part, start: part.start - block.start, end: part.end - block.start }));
    const rest = splice(text.slice(block.start, block.end), relative);
    if (rest.trim()) inline.push({ start: block.start, end: block.end, insert: rest.trimStart() });
    else emptied.push(block);
  }
  return [...inline, ...lineRemovals(text, emptied)];
}

/** Removes citation lines that are in `labels` and that no marker points at. */
function withoutUnusedCitations(path: string, text: string, labels: Set<string>): string {
  const page = parsePage(path, text);
  const used = new Set(page.claims.flatMap((claim) => claim.markers.map(({ label }) => label)));
  const unused = [...page.citations.values()].filter(({ label }) => labels.has(label) && !used.has(label));
  return splice(text, lineRemovals(text, unused));
}

export function removeClaims(page: Page, claims: Claim[]): string {
  const labels = new Set(claims.flatMap((claim) => claim.markers.map(({ label }) => label)));
  return withoutUnusedCitations(page.path, splice(page.text, claimRemovals(page, claims)), labels);
}

/** Puts other sentences in a claim's place. */
export function replaceClaim(page: Page, claim: Claim, replacements: NewClaim[]): string {
  const change = { ...extentOf(claim), insert: replacements.map(claimMarkdown).join(' ') };
  const text = withCitations(page, [change], replacements.flatMap(citationsOf));
  return withoutUnusedCitations(page.path, text, new Set(claim.markers.map(({ label }) => label)));
}

/** Removes markers and their citation lines, and leaves the claims' words. */
export function removeCitations(page: Page, labels: Set<string>): string {
  const markers = page.claims.flatMap((claim) => claim.markers.filter(({ label }) => labels.has(label)));
  const text = splice(
    page.text,
    markers.map(({ start, end }) => ({ start, end, insert: '' })),
  );
  return withoutUnusedCitations(page.path, text, labels);
}
