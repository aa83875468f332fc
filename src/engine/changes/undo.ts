import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { changePath, LAYOUT } from '../folder/layout';
import { baseName, checkedPath, isMarkdown, resolvePath } from '../folder/paths';
import type { Database } from '../store/database';
import { changeFile, type Edit, type Move, type StoredChange, undoneChanges } from '../store/history';
import { hashFile } from '../text/hash';
import { mergeTexts } from './merge';
import { renamesSince, withLinksRenamed } from './move-page';
import type { Workspace } from './workspace';
import type { Writer } from './writer';

/** Inverts, claim by claim, those edits of the undone `steps` whose pages have been edited or moved since. */
export type ClaimReverter = (workspace: Workspace, edits: Edit[], steps: StoredChange[]) => Promise<void>;

function checkedEditPath(path: string): string {
  if (path === LAYOUT.config || isMarkdown(checkedPath(path))) return path;
  throw new IbidError('invalid_path', `Ibid does not edit ${path}.`);
}

/** A change file may come from a stranger, so the paths that it names are checked like a caller's. */
export function assertSafe({ edits, moves }: Pick<StoredChange, 'edits' | 'moves'>): void {
  for (const { path } of edits) checkedEditPath(path);
  for (const path of moves.flatMap(({ from, to }) => [from, to])) {
    const isKnownPlace = [LAYOUT.sources, LAYOUT.removed, LAYOUT.incoming].some((place) =>
      path.startsWith(`${place}/`),
    );
    if (!isKnownPlace || resolvePath('', path) !== path)
      throw new IbidError('invalid_path', `Ibid does not move ${path}.`);
  }
}

export async function readChange(folder: Folder, id: string): Promise<StoredChange> {
  const file = /^[\w-]+$/.test(id) ? await folder.read(changePath(id)) : undefined;
  if (!file) throw new IbidError('not_found', `There is no change “${id}”.`);
  const text = await file.text();
  try {
    return changeFile.parse(JSON.parse(text));
  } catch {
    throw new IbidError('bad_change', `${changePath(id)} is damaged, or was written by a newer Ibid.`);
  }
}

/** Where an original goes instead of being deleted. */
export async function removedPathOf(path: string, file: Blob): Promise<string> {
  return `${LAYOUT.removed}/${(await hashFile(file)).slice(0, 16)}/${baseName(path)}`;
}

async function inverseMoves(folder: Folder, moves: Move[]): Promise<Move[]> {
  const inverse: Move[] = [];
  for (const { from, to } of moves.toReversed()) {
    const file = await folder.read(to);
    const back = file && from.startsWith(LAYOUT.incoming) ? await removedPathOf(to, file) : from;
    const isVacated = inverse.some((move) => move.from === back);
    if (!back.startsWith('.') && !isVacated && (await folder.read(back))) {
      throw new IbidError('conflict', `Another file now stands at ${back}. Move it away, then undo again.`);
    }
    if (file) inverse.push({ from: to, to: back });
  }
  return inverse;
}

const STANDING_EVENTS = ['resolved', 'warned', 'cleared', 'status'];

const hasEvent = ({ events }: StoredChange, types: string[]): boolean =>
  events.some(({ type }) => types.includes(type));
const isAboutClaims = (step: StoredChange): boolean => step.undoes.length > 0 || hasEvent(step, ['cited', 'uncited']);
const isAboutStanding = (step: StoredChange): boolean => step.undoes.length > 0 || hasEvent(step, STANDING_EVENTS);
const footnotesOf = (text: string | null): string => text?.match(/^\[\^.*/gm)?.join() ?? '';

/** Inverts one edit as text. False if its claims must be inverted one by one instead. */
async function revertEdit(db: Database, workspace: Workspace, step: StoredChange, edit: Edit): Promise<boolean> {
  const holdsClaims = isAboutClaims(step) && footnotesOf(edit.before) !== footnotesOf(edit.after);
  const isAsLeft = (await workspace.text(edit.path)) === edit.after;
  if (holdsClaims && !isAsLeft) return false;
  const renames = isAsLeft || edit.after === null ? [] : renamesSince(db, step.id);
  const path = checkedEditPath(renames.reduce((now, { from, to }) => (from === now ? to : now), edit.path));
  const current = await workspace.text(path);
  const relinked = (text: string | null): string | null => text && withLinksRenamed(path, text, renames);
  let restored = mergeTexts(edit.after, edit.before, current);
  if (restored === undefined) restored = mergeTexts(relinked(edit.after), relinked(edit.before), current);
  if (restored === undefined) {
    const since = current === null ? 'deleted or moved. Bring it back' : 'edited in the same place. Undo that edit';
    throw new IbidError('conflict', `${path} has since been ${since} first.`);
  }
  await workspace.setText(path, restored);
  // What was decided since may now give the page another status.
  if (isAboutStanding(step) && !isAsLeft) await workspace.touch(path);
  return true;
}

/** Commits the inverse of a change. It keeps later edits, the user's text and other sources' evidence. */
export async function undoChange(
  { folder, db, writer }: { folder: Folder; db: Database; writer: Writer },
  id: string,
  actor: string,
  revertClaims: ClaimReverter,
): Promise<string> {
  const change = await readChange(folder, id);
  const isUndone = (target: string): boolean => db.value('SELECT undone FROM changes WHERE id = ?', target) === 1;
  const earlier = await Promise.all(
    change.completes.filter((step) => !isUndone(step)).map((step) => readChange(folder, step)),
  );
  const steps = [change, ...earlier.toReversed()];
  steps.forEach(assertSafe);

  return writer.change(
    { reason: `Undo: ${change.reason}`, actor, undoes: steps.map((step) => step.id) },
    async (workspace) => {
      if (isUndone(id)) throw new IbidError('already_undone', 'That change has been undone already.');
      workspace.undone = undoneChanges(db, { also: steps.map((step) => step.id) });
      const sinceEdited: Edit[] = [];
      for (const step of steps) {
        for (const edit of step.edits) if (!(await revertEdit(db, workspace, step, edit))) sinceEdited.push(edit);
        workspace.moves.push(...(await inverseMoves(folder, step.moves)));
      }
      if (steps.some((step) => isAboutClaims(step) || isAboutStanding(step) || hasEvent(step, ['kept'])))
        await revertClaims(workspace, sinceEdited, steps);
    },
  );
}
