/** The faults that show in one page's text, whatever the rest of the wiki holds. */
import { groupBy } from '../collections';
import { foldCase } from '../text/words';
import type { Span } from '../text/sentences';
import type { Block } from './blocks';
import { extentOf, isProse, type Page } from './page';
import { plainText } from './plain';
import { splice, wholeLines } from './splice';

export interface Flaw {
  rule: 'broken-citation' | 'uncited-text' | 'empty-section' | 'duplicate-section' | 'merge-conflict';
  /** A citation's label, the uncited text, or a heading. */
  subject: string;
}

export interface Section {
  heading: Block;
  name: string;
  /** Equal for sections with the same name under the same headings. */
  key: string;
  /** From below the heading to the next one that is no deeper, or to the footnotes that end the page. */
  body: Span;
}

const DAMAGED_CITATION = /^\[\^([a-z0-9]{6}(?:-\d+)?)\]:.*(?: — \[|"L\d)/;
const NOT_A_STATEMENT = /^\[!\w+\][\s\S]*|\(Scope: .*?\.\)|^!?\[\[[^\]]*\]\]$/g;
const MIN_UNCITED_LETTERS = 12;

function sectionsOf({ text, blocks }: Page): Section[] {
  const last = blocks.findLastIndex(({ kind }) => kind !== 'footnote');
  const end = blocks[last + 1] ? wholeLines(text, blocks[last + 1]!).start : text.length;
  const sections: Section[] = [];
  const open: Section[] = [];
  for (const heading of blocks.filter((block) => block.kind === 'heading' && !block.quote)) {
    const line = wholeLines(text, heading);
    while (open.length > 0 && open.at(-1)!.heading.level! >= heading.level!) open.pop()!.body.end = line.start;
    const name = plainText(text.slice(heading.start, heading.end));
    const key = `${open.at(-1)?.key ?? ''}\n${foldCase(name)}`;
    const underline = /^[=-]+[ \t]*(\r?\n|$)/.exec(
      text[line.start] === '#' ? '' : text.slice(line.end, line.end + 200),
    );
    open.push({ heading, name, key, body: { start: line.end + (underline?.[0].length ?? 0), end } });
    sections.push(open.at(-1)!);
  }
  return sections;
}

export function emptySections(page: Page): Section[] {
  return sectionsOf(page).filter(
    ({ heading, body }) => heading.level! > 1 && !page.text.slice(body.start, body.end).trim(),
  );
}

/** Each group holds the sections of one name, in order. */
export function repeatedSections(page: Page): Section[][] {
  return [...groupBy(sectionsOf(page), ({ key }) => key).values()].filter((group) => group.length > 1);
}

/** Footnotes that were once citation lines, by label. */
export function damagedCitations({ text, blocks, citations }: Page): Map<string, Block> {
  return new Map(
    blocks.flatMap((block) => {
      const label = block.kind === 'footnote' && DAMAGED_CITATION.exec(text.slice(block.start, block.end))?.[1];
      return label && !citations.has(label) ? [[label, block] as const] : [];
    }),
  );
}

function uncitedText(page: Page): string[] {
  const claimsByBlock = groupBy(page.claims, ({ block }) => block);
  return page.blocks.filter(isProse).flatMap((block) => {
    const cuts = (claimsByBlock.get(block) ?? []).map(extentOf).map(({ start, end }) => ({
      start: Math.max(0, start - block.start),
      end: end - block.start,
      insert: '',
    }));
    const rest = splice(page.text.slice(block.start, block.end), cuts).trim().replace(NOT_A_STATEMENT, '');
    return (rest.match(/\p{L}/gu)?.length ?? 0) >= MIN_UNCITED_LETTERS ? plainText(rest) : [];
  });
}

export function brokenLabels(page: Page): string[] {
  const markers = page.claims.flatMap((claim) => claim.markers.map(({ label }) => label));
  return [...markers.filter((label) => !page.citations.has(label)), ...damagedCitations(page).keys()];
}

/** Markers inside a fence are an example of a conflict, and not one. */
export function hasMergeConflict({ text, blocks }: Page): boolean {
  const start = text.search(/^<{7} /m);
  const isFenced = blocks.some((block) => block.kind === 'code' && block.start < start && start < block.end);
  return start >= 0 && !isFenced && /^>{7} /m.test(text.slice(start));
}

export function flawsOf(page: Page): Flaw[] {
  const subjects: Partial<Record<Flaw['rule'], string[]>> = {
    'broken-citation': brokenLabels(page),
    'uncited-text': page.citations.size > 0 && damagedCitations(page).size === 0 ? uncitedText(page) : [],
    'empty-section': emptySections(page).map(({ name }) => name),
    'duplicate-section': repeatedSections(page).map((group) => group[0]!.name),
  };
  return Object.entries(subjects).flatMap(([rule, list]) =>
    [...new Set(list)].map((subject) => ({ rule: rule as Flaw['rule'], subject })),
  );
}
