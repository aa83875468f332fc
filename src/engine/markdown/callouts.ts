/** The callouts that set disputed and superseded claims apart from the prose around them. */
import type { Span } from '../text/sentences';
import { inert } from './inert';
import { type Claim, extentOf, type Page, parsePage } from './page';
import { blocksAfter, citationsOf, claimMarkdown, claimRemovals, type NewClaim, withCitations } from './page-edits';
import { lineEndOf, lineRemovals, type Splice, splice, wholeLines } from './splice';

const OPENINGS = {
  dispute: '> [!WARNING]\n> Sources disagree:',
  superseded: '> [!NOTE]\n> Superseded by a later source:',
  overruled: '> [!NOTE]\n> Set aside in favour of another source:',
} as const;
const SETTLED = '> [!NOTE]\n> No longer in dispute:';
const KINDS = ['dispute', 'superseded', 'overruled'] as const;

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

const onOneLine = (page: Page, claim: Claim): string => claimSource(page, claim).replace(/\s*\n\s*(> ?)*/g, ' ');

function calloutMarkdown(kind: CalloutKind, items: string[]): string {
  return [OPENINGS[kind], ...items.map((item) => `> - ${item}`)].join('\n');
}

export function calloutsOf(page: Page): Callout[] {
  return [...new Set(page.blocks.map((block) => block.quote))].flatMap((quote) => {
    const markdown = quote ? page.text.slice(quote.start, quote.end).replaceAll('\r', '') : '';
    const kind = KINDS.find((candidate) => markdown.startsWith(OPENINGS[candidate]));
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

/** Puts the claim `id` and its rival in one callout below its paragraph, for `arrangeCallouts` to sort out. */
export function setAgainst(page: Page, id: string, rival: NewClaim): string {
  const claim = page.claims.find((candidate) => candidate.id === id)!;
  const citations = citationsOf(rival);
  const joined = calloutsOf(page).find((callout) => callout.claims.includes(claim));
  if (joined) {
    const insert = `${lineEndOf(page.text)}> - ${claimMarkdown(rival)}`;
    const beside = joined.isPristine || joined.kind === 'dispute';
    const addition = beside
      ? { start: joined.end, end: joined.end, insert }
      : blocksAfter(page.text, joined.end, claimMarkdown(rival));
    return withCitations(page, [addition], citations);
  }
  const markdown = calloutMarkdown('dispute', [onOneLine(page, claim), claimMarkdown(rival)]);
  const added = parsePage(
    page.path,
    withCitations(page, [blocksAfter(page.text, claim.block.quote?.end ?? claim.block.end, markdown)], citations),
  );
  return splice(added.text, claimRemovals(added, [added.claims.find((candidate) => candidate.id === id)!]));
}

/** Moves those of these claims that stand in the prose into the callout of the others, or into a new one. */
export function setApart(page: Page, kind: CalloutKind, ids: string[]): string {
  const loose = page.claims.filter(({ id, block, isBlock }) => ids.includes(id) && !block.quote && !isBlock);
  if (loose.length === 0) return page.text;
  const items = loose.map((claim) => onOneLine(page, claim));
  const joined = calloutsOf(page).find(({ claims }) => claims.some(({ id }) => ids.includes(id)));
  const addition = joined
    ? { start: joined.end, end: joined.end, insert: items.map((item) => `${lineEndOf(page.text)}> - ${item}`).join('') }
    : blocksAfter(page.text, loose[0]!.block.end, calloutMarkdown(kind, items));
  const added = parsePage(page.path, splice(page.text, [addition]));
  const originals = added.claims.filter(({ id, block }) => !block.quote && loose.some((claim) => claim.id === id));
  return splice(added.text, claimRemovals(added, originals));
}

/**
 * Puts each claim of a callout where `kindOf` says that it belongs: in a callout of that kind, or back in the
 * prose. In a callout that a person has written in, only the opening changes.
 */
export function arrangeCallouts(
  page: Page,
  kindOf: (claim: Claim, callout: Callout) => CalloutKind | undefined,
): string {
  const eol = lineEndOf(page.text);
  const splices = calloutsOf(page).flatMap((callout): Splice[] => {
    const kinds = callout.claims.map((claim) => kindOf(claim, callout));
    if (!callout.isPristine) {
      if (callout.kind !== 'dispute' || kinds.includes('dispute')) return [];
      const end = callout.start + OPENINGS.dispute.replace('\n', eol).length;
      return [{ start: callout.start, end, insert: SETTLED.replace('\n', eol) }];
    }
    if (kinds.length === 0) return lineRemovals(page.text, [callout]);
    if (kinds.every((kind) => kind === callout.kind)) return [];
    const blocks = [undefined, ...KINDS].flatMap((kind) => {
      const items = callout.claims.filter((_claim, at) => kinds[at] === kind).map((claim) => claimSource(page, claim));
      return items.length === 0 ? [] : kind ? calloutMarkdown(kind, items) : items.join(' ');
    });
    const insert = blocks.join('\n\n').replaceAll('\n', eol);
    return [{ start: wholeLines(page.text, callout).start, end: callout.end, insert }];
  });
  return splice(page.text, splices);
}

const scopeNote = (scope: string): string => `(Scope: ${inert(scope).replace(/\.$/, '')}.)`;

/** Removes the note of a claim that has gone, which would seem to be about its neighbour. An edited note stays. */
export function withoutScope(page: Page, before: Page, id: string, scope: string): string {
  const gone = before.claims.find((claim) => claim.id === id);
  const note = scopeNote(scope);
  const start = page.text.indexOf(note);
  const isOnly = start >= 0 && start === page.text.lastIndexOf(note);
  if (!gone || !isOnly || page.text.includes(gone.markdown)) return page.text;
  const end = start + note.length;
  if (page.text[end] === ' ') return splice(page.text, [{ start, end: end + 1, insert: '' }]);
  if (page.text[start - 1] === ' ') return splice(page.text, [{ start: start - 1, end, insert: '' }]);
  const isAlone = page.blocks.some((block) => block.start === start && block.end === end);
  return splice(page.text, isAlone ? lineRemovals(page.text, [{ start, end }]) : [{ start, end, insert: '' }]);
}

/** Says after a claim's markers where it holds. The note is a sentence of its own, and no part of any claim. */
export function withScopes(page: Page, scopes: Map<string, string>): string {
  return splice(
    page.text,
    page.claims.flatMap((claim) => {
      const { end } = extentOf(claim);
      const scope = scopes.get(claim.id);
      return scope ? { start: end, end, insert: ` ${scopeNote(scope)}` } : [];
    }),
  );
}
