/** Takes evidence out of pages, with no model call. A person's words always stay. */
import type { Workspace } from '../changes/workspace';
import { isMarkdown } from '../folder/paths';
import type { Citation } from '../markdown/citations';
import { inert } from '../markdown/inert';
import type { Claim } from '../markdown/page';
import { removeCitations, removeClaims, replaceCitations, replaceClaim } from '../markdown/page-edits';
import { plainText } from '../markdown/plain';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { checkClaim } from '../trust/check';
import { anchorOf, type Material } from './material';
import { newClaims, recordEvidence } from './new-claims';

export function pagesCiting(db: Database, source: string): string[] {
  return db.column(
    'SELECT DISTINCT d.path FROM evidence e JOIN claims c ON c.row = e.claim JOIN documents d ON d.id = c.document WHERE e.source = ?',
    source,
  );
}

/** What is to become of a citation: undefined removes it. */
export type Fate = (citation: Citation, claim: Claim, isIbids: boolean) => Citation | undefined;

const readableQuote = ({ source, quote }: Citation): string => (isMarkdown(source) ? plainText(quote) : quote);

/** One of Ibid's claims goes with its last evidence, and gives way to quotations if the rest no longer supports it. */
export async function reviseEvidence(db: Database, workspace: Workspace, path: string, fate: Fate): Promise<void> {
  const moved: Citation[] = [];
  const lostLabels = new Set<string>();
  const retired = new Set<string>();
  const unsupported = new Map<string, Citation[]>();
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
    const isSupported =
      !writing || claim.isBlock || checkClaim(claim.text, staying.map(readableQuote).join(' '), writing.context).ok;
    if (staying.length > 0 && !isSupported) unsupported.set(claim.id, staying);
  }

  await workspace.editPage(path, (page) => replaceCitations(page, moved));
  if (lostLabels.size > 0) await workspace.editPage(path, (page) => removeCitations(page, lostLabels));
  const isRetired = (claim: Claim): boolean =>
    retired.has(claim.id) && !!writingOf(db, claim.id, wordingOf(claim.markdown));
  if (retired.size > 0) await workspace.editPage(path, (page) => removeClaims(page, page.claims.filter(isRetired)));
  for (const [id, staying] of unsupported) {
    recordEvidence(workspace, 'uncited', id, staying);
    const quotations = staying.flatMap((citation) =>
      newClaims(
        workspace,
        path,
        { markdown: inert(readableQuote(citation)), form: 'sentence', evidence: [citation] },
        { restated: false },
      ),
    );
    await workspace.editPage(path, (page) =>
      replaceClaim(
        page,
        page.claims.find((claim) => claim.id === id)!,
        quotations,
      ),
    );
  }
}

export async function subtractSource(db: Database, workspace: Workspace, source: string): Promise<void> {
  for (const path of pagesCiting(db, source)) {
    await reviseEvidence(db, workspace, path, (citation) => (citation.source === source ? undefined : citation));
  }
}

/** Points the quotes that survive in a source's new version at their new place, and retires the rest. */
export async function reanchor(
  db: Database,
  workspace: Workspace,
  { source, reading }: Material,
  afresh: boolean,
): Promise<void> {
  const fate: Fate = (citation, claim, isIbids) => {
    if (citation.source !== source.path) return citation;
    if (afresh && isIbids) return undefined;
    if (source.text.startsWith(citation.version)) return citation;
    const anchor = anchorOf(reading, claim, citation, isIbids);
    return anchor && { ...reading.cite(anchor)[0]!, label: citation.label };
  };
  for (const path of pagesCiting(db, source.path)) await reviseEvidence(db, workspace, path, fate);
}
