import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { baseName, checkedPath, isMarkdown, resolvePath } from '../folder/paths';
import type { Database } from '../store/database';
import { changeFile, type Edit, type Move, type StoredChange, undoneChanges } from '../store/history';
import { hashFile } from '../text/hash';
import { mergeTexts } from './merge';
import type { Workspace } from './workspace';
import type { Writer } from './writer';

/** Inverts, claim by claim, those edits of the undone `steps` whose pages have been edited or moved since. */
export type ClaimReverter = (workspace: Workspace, edits: Edit[], steps: StoredChange[]) => Promise<void>;

/** A change file may come from a stranger, so the paths that it names are checked like a caller's. */
export function assertSafe({ edits, moves }: Pick<StoredChange, 'edits' | 'moves'>): void {
  for (const { path } of edits) {
    if (path !== LAYOUT.config && !isMarkdown(checkedPath(path)))
      throw new IbidError('invalid_path', `Ibid does not edit ${path}.`);
  }
  for (const path of moves.flatMap(({ from, to }) => [from, to])) {
    const isKnownPlace = [LAYOUT.sources, LAYOUT.removed, LAYOUT.incoming].some((place) =>
      path.startsWith(`${place}/`),
    );
    if (!isKnownPlace || resolvePath('', path) !== path)
      throw new IbidError('invalid_path', `Ibid does not move ${path}.`);
  }
}

export async function readChange(folder: Folder, id: string): Promise<StoredChange> {
  const file = /^[\w-]+$/.test(id) ? await folder.read(`${LAYOUT.changes}/${id}.json`) : undefined;
  if (!file) throw new IbidError('not_found', `There is no change “${id}”.`);
  return changeFile.parse(JSON.parse(await file.text()));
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

const footnotesOf = (text: string | null): string => text?.match(/^\[\^.*/gm)?.join() ?? '';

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
      let bearsOnClaims = false;
      for (const step of steps) {
        const isAboutClaims =
          step.undoes.length > 0 || step.events.some(({ type }) => type === 'cited' || type === 'uncited');
        const isAboutStanding =
          step.undoes.length > 0 || step.events.some(({ type }) => STANDING_EVENTS.includes(type));
        for (const edit of step.edits) {
          const current = await workspace.text(edit.path);
          const holdsClaims = isAboutClaims && footnotesOf(edit.before) !== footnotesOf(edit.after);
          const restored =
            holdsClaims && current !== edit.after ? undefined : mergeTexts(edit.after, edit.before, current);
          if (restored !== undefined) {
            await workspace.setText(edit.path, restored);
            // What was decided since may now give the page another status.
            if (isAboutStanding && current !== edit.after) await workspace.touch(edit.path);
          } else if (holdsClaims) sinceEdited.push(edit);
          else
            throw new IbidError(
              'conflict',
              `${edit.path} has since been edited in the same place. Undo that edit first.`,
            );
        }
        bearsOnClaims ||= isAboutClaims || isAboutStanding || step.events.some(({ type }) => type === 'kept');
        workspace.moves.push(...(await inverseMoves(folder, step.moves)));
      }
      if (bearsOnClaims) await revertClaims(workspace, sinceEdited, steps);
    },
  );
}
