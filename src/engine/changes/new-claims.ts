import type { Workspace } from './workspace';
import type { Evidence } from '../markdown/citations';
import type { NewClaim } from '../markdown/page-edits';
import { wordingOf } from '../store/documents';
import type { EventFields } from '../store/events';
import { randomId } from '../text/hash';
import { sentencesOf } from '../text/sentences';

export type Authorship = Pick<EventFields['written'], 'restated' | 'context' | 'model'>;

export function recordEvidence(
  workspace: Workspace,
  type: 'cited' | 'uncited',
  claim: string,
  evidence: Evidence[],
): void {
  for (const { source, quote } of evidence) workspace.events.push({ type, claim, source, quote });
}

/** Makes claims of inert Markdown, one for each sentence, and records that Ibid wrote them. */
export function newClaims(
  workspace: Workspace,
  page: string,
  claim: Omit<NewClaim, 'id'>,
  authorship: Authorship,
): NewClaim[] {
  return (claim.form === 'block' ? [claim.markdown] : sentencesOf(claim.markdown)).map((markdown, index) => {
    const id = randomId();
    workspace.events.push({ type: 'written', claim: id, page, wording: wordingOf(markdown), ...authorship });
    recordEvidence(workspace, 'cited', id, claim.evidence);
    return { ...claim, id, markdown, continues: claim.continues || index > 0 };
  });
}
