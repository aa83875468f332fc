/** Moves and removes the evidence of a page's claims, with no model call. A person's words always stay. */
import { newClaims, recordEvidence } from '../changes/new-claims';
import type { Workspace } from '../changes/workspace';
import { groupBy } from '../collections';
import { isMarkdown } from '../folder/paths';
import type { Citation } from '../markdown/citations';
import { inert } from '../markdown/inert';
import type { Claim } from '../markdown/page';
import { removeCitations, removeClaims, replaceCitations, replaceClaim } from '../markdown/page-edits';
import { plainText } from '../markdown/plain';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { sentencesOf } from '../text/sentences';
import { checkClaim } from './check';

/** What is to become of a citation: undefined removes it. */
export type Fate = (citation: Citation, claim: Claim, isIbids: boolean) => Citation | undefined;

/** A quote as a reader sees it. */
export function readableQuote({ source, quote }: Pick<Citation, 'source' | 'quote'>): string {
  return isMarkdown(source) ? plainText(quote) : quote;
}

/** Why its quotes do not support a claim. Empty if one of them does, or all together. */
export function faultsOf(text: string, evidence: Pick<Citation, 'source' | 'quote'>[], context?: string): string[] {
  if (evidence.some(({ quote }) => quote === text)) return [];
  const quotes = evidence.map(readableQuote);
  if (quotes.some((quote) => sentencesOf(quote).includes(text) || checkClaim(text, quote, context).ok)) return [];
  return checkClaim(text, quotes.join(' '), context).reasons;
}

/** Puts a claim's quotations in its place. */
export async function replaceByQuotations(workspace: Workspace, path: string, id: string): Promise<void> {
  const claim = (await workspace.page(path)).claims.find((candidate) => candidate.id === id)!;
  recordEvidence(workspace, 'uncited', id, claim.citations);
  const quotations = [...groupBy(claim.citations, readableQuote)].flatMap(([quote, evidence]) =>
    newClaims(workspace, path, { markdown: inert(quote), form: 'sentence', evidence }, { restated: false }),
  );
  await workspace.editPage(path, (page) => replaceClaim(page, claim, quotations));
}

/** One of Ibid's claims goes with its last evidence, and gives way to quotations if the rest no longer supports it. */
export async function reviseEvidence(db: Database, workspace: Workspace, path: string, fate: Fate): Promise<void> {
  const moved: Citation[] = [];
  const lostLabels = new Set<string>();
  const retired = new Set<string>();
  const unsupported = new Set<string>();
  for (const claim of (await workspace.page(path)).claims) {
    const writing = writingOf(db, claim.id, wordingOf(claim.markdown));
    const fates = claim.citations.map((citation) => fate(citation, claim, !!writing));
    const staying = fates.filter((citation) => citation !== undefined);
    const lost = claim.citations.filter((_citation, index) => !fates[index]);
    moved.push(...staying.filter((citation) => !claim.citations.includes(citation)));
    if (lost.length === 0) continue;
    recordEvidence(workspace, 'uncited', claim.id, lost);
    if (writing && staying.length === 0) retired.add(claim.id);
    else for (const { label } of lost) lostLabels.add(label);
    const isSupported = !writing || claim.isBlock || faultsOf(claim.text, staying, writing.context).length === 0;
    if (staying.length > 0 && !isSupported) unsupported.add(claim.id);
  }

  await workspace.editPage(path, (page) => replaceCitations(page, moved));
  if (lostLabels.size > 0) await workspace.editPage(path, (page) => removeCitations(page, lostLabels));
  const isRetired = (claim: Claim): boolean =>
    retired.has(claim.id) && !!writingOf(db, claim.id, wordingOf(claim.markdown));
  if (retired.size > 0) await workspace.editPage(path, (page) => removeClaims(page, page.claims.filter(isRetired)));
  for (const id of unsupported) await replaceByQuotations(workspace, path, id);
}
