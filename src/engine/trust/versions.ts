/** Every version of a page that history holds, and going back to one. */
import { recordEvidence } from '../changes/new-claims';
import { readChange } from '../changes/undo';
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { type Folder, readExactText } from '../folder/folder';
import { directoryOf } from '../folder/paths';
import { type Page, parsePage } from '../markdown/page';
import { replaceCitations } from '../markdown/page-edits';
import type { Database } from '../store/database';
import { eventsWith, type Viewpoint } from '../store/events';
import { type Edit, pathsOf, undoneChanges } from '../store/history';
import { statusOn } from './lifecycle';
import { conflictsOf, disputeId } from './standing';
import { latestWarnings } from './warnings';

export interface Version {
  /** The change that made it. A version made outside Ibid is named by the change that found it, and `side`. */
  change?: string;
  side: 'before' | 'after';
  at?: string;
  actor: string;
  reason: string;
  /** From the version before it to this one. */
  edit: Edit;
}

interface Parts {
  folder: Folder;
  db: Database;
}

const OUTSIDE = { actor: 'user', reason: 'Edited outside Ibid' };

/** What a change did to a page that has had these paths. A move is a deletion and a creation. */
function editOf(edits: Edit[], paths: string[]): Edit | undefined {
  const own = edits.filter(({ path }) => paths.includes(path));
  const [source, target] = [own.find(({ before }) => before !== null), own.find(({ after }) => after !== null)];
  return own[0] && { path: (target ?? own[0]).path, before: source?.before ?? null, after: target?.after ?? null };
}

/** Newest first, from the last `limit` changes. The first is the file as it is now. */
export async function versionsOf(
  { folder, db }: Parts,
  path: string,
  limit: number,
): Promise<{ versions: Version[]; hasMore: boolean }> {
  const paths = pathsOf(db, path);
  const ids = db.column<string>(
    'SELECT DISTINCT change FROM edits WHERE path IN (SELECT value FROM json_each(?)) ORDER BY change DESC LIMIT ?',
    JSON.stringify(paths),
    limit + 1,
  );
  const versions: Version[] = [];
  let later = { change: undefined as string | undefined, text: await readExactText(folder, path) };
  const noteOutsideEdit = (before: string | null): void => {
    if (before !== later.text)
      versions.push({ ...OUTSIDE, change: later.change, side: 'before', edit: { path, before, after: later.text } });
  };
  for (const id of ids.slice(0, limit)) {
    const { at, actor, reason, edits } = await readChange(folder, id);
    const edit = editOf(edits, paths)!;
    noteOutsideEdit(edit.after);
    versions.push({ change: id, side: 'after', at, actor, reason, edit });
    later = { change: id, text: edit.before };
  }
  if (ids.length <= limit) noteOutsideEdit(null);
  return { versions, hasMore: ids.length > limit };
}

/** Records again what was then the last word on the page's disputes, warnings and status, where it no longer is. */
function restoreStanding(db: Database, workspace: Workspace, current: Page, page: Page, then: Viewpoint): void {
  const ids = new Set(page.claims.map(({ id }) => id));
  const now = new Map(conflictsOf(db).map((conflict) => [disputeId(conflict), conflict.at]));
  for (const { at, ...conflict } of conflictsOf(db, then))
    if (ids.has(conflict.claim) && now.get(disputeId(conflict)) !== at) workspace.events.push(conflict);

  const [warnedThen, warnedNow] = [latestWarnings(db, then), latestWarnings(db)];
  for (const { id, text } of page.claims) {
    const [was, is] = [warnedThen.get(id), warnedNow.get(id)];
    if (was?.type === 'warned' && is?.type !== 'warned') workspace.events.push({ ...was, page: page.path });
    else if (was?.type !== 'warned' && is?.type === 'warned')
      workspace.events.push({ type: 'cleared', claim: id, page: page.path, text, reason: 'The page was rolled back.' });
  }

  const [from, to] = [statusOn(current), statusOn(page)];
  const last = eventsWith(db, ['status'], then, pathsOf(db, page.path)).at(-1);
  if (to && to !== from && last)
    workspace.events.push({
      type: 'status',
      page: page.path,
      from,
      to,
      reason: 'Rolled back.',
      pinned: last.to !== to || last.pinned,
    });
}

/** Puts a page back to one of its versions, with the disputes and warnings that it had then. */
export async function rollBack(
  { folder, db }: Parts,
  workspace: Workspace,
  path: string,
  { change, side }: { change: string; side: Version['side'] },
): Promise<void> {
  const paths = pathsOf(db, path);
  const edit = (await readChange(folder, change)).edits.find(
    (each) => paths.includes(each.path) && each[side] !== null,
  );
  if (!edit) throw new IbidError('not_found', `That change holds no version of ${path}.`);
  const old = parsePage(edit.path, edit[side]!);
  const isBeside = directoryOf(edit.path) === directoryOf(path);
  const current = await workspace.page(path);
  await workspace.setText(path, isBeside ? old.text : replaceCitations({ ...old, path }, [...old.citations.values()]));
  const page = await workspace.page(path);
  for (const { id, citations } of page.claims)
    if (!current.claims.some((claim) => claim.id === id)) recordEvidence(workspace, 'cited', id, citations);
  const upTo =
    side === 'after' ? change : (db.value<string | null>('SELECT max(id) FROM changes WHERE id < ?', change) ?? '');
  restoreStanding(db, workspace, current, page, { upTo, undone: undoneChanges(db, { upTo }) });
  workspace.events.push({ type: 'rolledBack', page: path, to: change });
}
