/** The callouts that set disputed and superseded claims apart from the prose around them. */
import type { Span } from '../text/sentences';
import { type Claim, extentOf, type Page, parsePage } from './page';
import { blocksAfter, citationsOf, claimMarkdown, claimRemovals, type NewClaim, withCitations } from './page-edits';
import { lineEndOf, lineRemovals, type Splice, splice, wholeLines } from './splice';

const OPENINGS = {
  dispute: '> [!WARNING]\n> Sources disagree:',
  superseded: '> [!NOTE]\n> Superseded by a later source:',
} as const;

export type CalloutKind = keyof typeof OPENINGS;

export interface Callout extends Span {
  kind: CalloutKind;
  claims: Claim[];
  /** Whether it holds nothing but its opening and its claims. */
  isPristine: boolean;
}

function claimSource(page: Page, claim: Claim): string {
  return page.text.slice(claim.start, extentOf(claim).end);
}

function calloutMarkdown(kind: CalloutKind, items: string[]): string {
  return [OPENINGS[kind], ...items.map((item) => `> - ${item}`)].join('\n');
}

export function calloutsOf(page: Page): Callout[] {
  return [...new Set(page.blocks.map((block) => block.quote))].flatMap((quote) => {
    const markdown = quote ? page.text.slice(quote.start, quote.end).replaceAll('\r', '') : '';
    const kind = (['dispute', 'superseded'] as const).find((candidate) => markdown.startsWith(OPENINGS[candidate]));
    if (!quote || !kind) return [];
    const claims = page.claims.filter((claim) => claim.block.quote === quote);
    const isPristine =
      markdown.trimEnd() ===
      calloutMarkdown(
        kind,
        claims.map((claim) => claimSource(page, claim)),
      );
    return {
      start: quote.start,
      end: quote.start + page.text.slice(quote.start, quote.end).trimEnd().length,
      kind,
      claims,
      isPristine,
    };
  });
}

/**
 * Sets `rival` against the claim `id`. In a dispute both go into a callout below the claim's paragraph. A claim
 * that is superseded goes into one alone, below its successor.
 */
export function setAgainst(page: Page, id: string, rival: NewClaim, kind: CalloutKind): string {
  const claim = page.claims.find((candidate) => candidate.id === id)!;
  const citations = citationsOf(rival);
  const joined = calloutsOf(page).find((callout) => callout.claims.includes(claim));
  if (joined) {
    const insert = `${lineEndOf(page.text)}> - ${claimMarkdown(rival)}`;
    const beside = joined.kind === 'dispute' && kind === 'dispute';
    const addition = beside
      ? { start: joined.end, end: joined.end, insert }
      : blocksAfter(page.text, joined.end, claimMarkdown(rival));
    return withCitations(page, [addition], citations);
  }
  const moved = claimSource(page, claim).replace(/\s*\n\s*(> ?)*/g, ' ');
  const markdown =
    kind === 'dispute'
      ? calloutMarkdown(kind, [moved, claimMarkdown(rival)])
      : `${claimMarkdown(rival)}\n\n${calloutMarkdown(kind, [moved])}`;
  const added = parsePage(
    page.path,
    withCitations(page, [blocksAfter(page.text, claim.block.quote?.end ?? claim.block.end, markdown)], citations),
  );
  return splice(added.text, claimRemovals(added, [added.claims.find((candidate) => candidate.id === id)!]));
}

/** Turns the callouts for which `isOver` holds back into prose. One that a person has written in is left to them. */
export function dissolveCallouts(page: Page, isOver: (callout: Callout) => boolean): string {
  const over = calloutsOf(page).filter((callout) => callout.isPristine && isOver(callout));
  const replacements = over
    .filter(({ claims }) => claims.length > 0)
    .map((callout): Splice => {
      const insert = callout.claims.map((claim) => claimSource(page, claim)).join(' ');
      return { start: wholeLines(page.text, callout).start, end: callout.end, insert };
    });
  return splice(page.text, [
    ...replacements,
    ...lineRemovals(
      page.text,
      over.filter(({ claims }) => claims.length === 0),
    ),
  ]);
}
