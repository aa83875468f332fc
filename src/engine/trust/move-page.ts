import { vacatePage } from '../changes/move-page';
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { LAYOUT } from '../folder/layout';
import { replaceCitations } from '../markdown/page-edits';
import type { Database } from '../store/database';

export function isStaged(path: string): boolean {
  return path.startsWith(`${LAYOUT.candidates}/`);
}

/** Moves a page with its citations' links, and with the record of which of its lines are Ibid's. */
export async function movePage(db: Database, workspace: Workspace, from: string, to: string): Promise<void> {
  if ((await workspace.text(from)) === null) throw new IbidError('not_found', `There is no page at ${from}.`);
  if ((await workspace.text(to)) !== null) throw new IbidError('name_taken', `There is a file at ${to} already.`);
  const page = await workspace.page(from);
  const text = replaceCitations({ ...page, path: to }, [...page.citations.values()]);
  await workspace.setText(from, text);
  workspace.movedPages.set(from, to);
  for (const event of workspace.events) if ('page' in event && event.page === from) event.page = to;
  if (workspace.originalText(from) !== null) return vacatePage(db, workspace, from, to);
  await workspace.setText(from, null);
  await workspace.editPage(to, () => text);
}
