/** Changes to one claim. Each needs `finishPages` after it. */
import type { Workspace } from '../changes/workspace';
import { unique } from '../collections';
import { IbidError } from '../errors';
import { inert } from '../markdown/inert';
import type { Claim } from '../markdown/page';
import { removeClaims } from '../markdown/page-edits';
import { splice } from '../markdown/splice';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { findClaim } from '../store/queries';
import { sentencesOf } from '../text/sentences';
import { foldSpace } from '../text/words';
import { namesAround } from './describe';
import { faultsOf, readableQuote, replaceByQuotations } from './revise';

async function locate(db: Database, workspace: Workspace, id: string): Promise<{ path: string; claim: Claim }> {
  const path = findClaim(db, id)?.page;
  const claim = path && (await workspace.page(path)).claims.find((candidate) => candidate.id === id);
  if (!claim) throw new IbidError('not_found', `There is no claim “${id}”.`);
  return { path, claim };
}

function assertProse(claim: Claim): void {
  if (claim.isBlock) throw new IbidError('invalid_arguments', 'A table, formula or code block is edited in its page.');
}

/** Gives a claim the user's own wording. It keeps its id and evidence, and is theirs from then on. */
export async function editClaim(db: Database, workspace: Workspace, id: string, text: string): Promise<void> {
  const { path, claim } = await locate(db, workspace, id);
  const after = foldSpace(text);
  assertProse(claim);
  if (sentencesOf(after).length !== 1)
    throw new IbidError('invalid_arguments', 'A claim is one sentence. Edit the page to add more.');
  await workspace.editPage(path, (page) =>
    splice(page.text, [{ start: claim.start, end: claim.end, insert: inert(after) }]),
  );
  workspace.events.push({ type: 'edited', claim: id, page: path, before: claim.text, after });
}

/** Gives a claim a model's wording, if that passes the check. */
export async function rewriteClaim(
  db: Database,
  workspace: Workspace,
  id: string,
  text: string,
  model?: string,
): Promise<void> {
  const { path, claim } = await locate(db, workspace, id);
  const context = namesAround(db, { id, page: path, evidence: claim.citations });
  const faults = faultsOf(foldSpace(text), claim.citations, context);
  if (faults.length > 0) throw new IbidError('check_failed', faults.join(' '));
  await editClaim(db, workspace, id, text);
  const restated = !claim.citations.some((citation) => readableQuote(citation) === foldSpace(text));
  const wording = wordingOf(inert(text));
  workspace.events.push({ type: 'written', claim: id, page: path, wording, restated, context, model });
}

/** Puts a claim's quotation in its place. Where that is one sentence, it keeps its id, and so its disputes. */
export async function quoteClaim(db: Database, workspace: Workspace, id: string): Promise<void> {
  const { path, claim } = await locate(db, workspace, id);
  assertProse(claim);
  const quotes = unique(claim.citations.map(readableQuote));
  if (quotes.length === 0) throw new IbidError('not_found', 'The claim has no evidence to quote.');
  if (quotes.flatMap(sentencesOf).length === 1) await rewriteClaim(db, workspace, id, quotes[0]!);
  else await replaceByQuotations(workspace, path, id);
}

/** Its evidence stays on record, so no later compile brings it back, and it can be restored. */
export async function deleteClaim(db: Database, workspace: Workspace, id: string): Promise<void> {
  const { path, claim } = await locate(db, workspace, id);
  await workspace.editPage(path, (page) => removeClaims(page, [claim]));
}
