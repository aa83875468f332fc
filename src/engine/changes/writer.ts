import pLimit from 'p-limit';
import { hasCode, IbidError } from '../errors';
import { type Folder, readExactText, updateText } from '../folder/folder';
import { changePath, LAYOUT } from '../folder/layout';
import { NEW_CONFIG } from '../store/config';
import type { Database } from '../store/database';
import { type Change, type Edit, FORMAT_VERSION, type Move, type StoredChange } from '../store/history';
import type { Indexer } from '../store/indexer';
import { assertWritable } from '../store/read-only';
import type { Records } from '../store/records';
import { hashFile, timeOrderedId } from '../text/hash';
import { removeSwapFiles } from './leftovers';
import { mergeEdit, mergeTexts } from './merge';
import { type ChangeHeader, Workspace } from './workspace';

const PENDING = 'pending change';
const REBUILDS = 3;
const PARALLEL_WRITES = 4;
/** Files that a commit may write besides those that it names. */
const KEPT_UP = [LAYOUT.config, LAYOUT.index, LAYOUT.overview, LAYOUT.log, LAYOUT.routing];

/** The record kind of a change that waits for the user's decision. */
export const PROPOSAL = 'proposal';

export interface WriterParts {
  folder: Folder;
  db: Database;
  indexer: Indexer;
  records: Records;
  now: () => Date;
  /** Brings the generated pages up to date. */
  afterCommit: () => Promise<void>;
}

/** The one write path. Commits run one at a time, and one that is interrupted is finished before the next. */
export class Writer {
  private readonly turn = pLimit(1);

  constructor(private readonly parts: WriterParts) {}

  /** Builds a change from the files as they are now, and commits it. `build` may run again, and must not be slow. */
  change(header: ChangeHeader, build: (workspace: Workspace) => void | Promise<void>): Promise<string> {
    return this.turn(async () => {
      await this.finishPending();
      for (let attempt = 1; ; attempt++) {
        const workspace = new Workspace(this.parts.folder);
        await build(workspace);
        try {
          return await this.write(workspace.toChange(header));
        } catch (error) {
          if (!hasCode(error, 'conflict') || attempt === REBUILDS) throw error;
        }
      }
    });
  }

  /** Finishes a commit that this browser began. Changes found in the folder are history, and are never replayed. */
  recover(): Promise<void> {
    return this.turn(() => this.finishPending());
  }

  /** Runs `work` while no commit does. It is for what writes history instead of adding to it: a purge, or a restore. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turn(async () => {
      await this.finishPending();
      return work();
    });
  }

  idle(): Promise<void> {
    return this.turn(() => undefined);
  }

  private async finishPending(): Promise<void> {
    const pending = this.parts.db.getState<StoredChange>(PENDING);
    if (!pending) return;
    const { id, edits, moves } = pending;
    const paths = [changePath(id), ...edits.map(({ path }) => path), ...moves.map(({ to }) => to), ...KEPT_UP];
    await removeSwapFiles(this.parts.folder, paths);
    await this.record(pending);
    await this.carryOut(pending);
  }

  private async write(change: Change): Promise<string> {
    const { folder, db, now } = this.parts;
    await assertWritable(folder);
    const edits: Edit[] = [];
    for (const { path, before, after } of change.edits) {
      const current = await readExactText(folder, path);
      const merged = mergeTexts(before, after, current);
      if (merged === undefined) throw new IbidError('conflict', `${path} was edited in the same place meanwhile.`);
      edits.push({ path, before: current, after: merged });
    }
    // History is ordered by time, so a change is never dated at or before one that it follows.
    const latest = Date.parse(db.value<string>('SELECT at FROM changes ORDER BY id DESC LIMIT 1') ?? '') || 0;
    const at = new Date(Math.max(now().getTime(), latest + 1));
    const stored: StoredChange = {
      format: FORMAT_VERSION,
      id: timeOrderedId(at),
      at: at.toISOString(),
      ...change,
      edits,
    };
    db.setState(PENDING, stored);
    await this.record(stored).catch(async (error: unknown) => {
      // No file has been altered yet, so the commit can still fail whole.
      await folder.remove(changePath(stored.id));
      db.setState(PENDING, undefined);
      throw error;
    });
    await this.carryOut(stored);
    return stored.id;
  }

  private record(change: StoredChange): Promise<void> {
    this.parts.indexer.committing = change.id;
    return this.parts.folder.write(changePath(change.id), JSON.stringify(change));
  }

  /** Every step can be repeated. Files are deleted last, so that text on its way to another is always in one. */
  private async carryOut(change: StoredChange): Promise<void> {
    const { folder, db, indexer, afterCommit } = this.parts;
    for (const move of change.moves) await this.move(move);
    const writes = pLimit(PARALLEL_WRITES);
    for (const isDeletion of [false, true]) {
      const edits = change.edits.filter(({ after }) => (after === null) === isDeletion);
      const results = await Promise.allSettled(edits.map((edit) => writes(() => this.apply(edit, change))));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
    if (!(await folder.read(LAYOUT.config))?.size) await folder.write(LAYOUT.config, NEW_CONFIG);
    await indexer.indexCommit(change);
    await afterCommit();
    db.setState(PENDING, undefined);
  }

  /** An edit that overlaps what a person has typed since goes to review. */
  private async apply(edit: Edit, { reason, actor }: Change): Promise<void> {
    const { folder, records } = this.parts;
    let overlaps = false;
    await updateText(folder, edit.path, (current) => {
      const merged = mergeEdit(edit, current);
      overlaps = merged === undefined;
      return merged === undefined ? current : merged;
    });
    const alone: Change = { reason, actor, edits: [edit], moves: [], events: [], undoes: [], completes: [] };
    if (overlaps) await records.add(PROPOSAL, alone);
  }

  /** Never overwrites other bytes: the file then stays where it is. */
  private async move({ from, to }: Move): Promise<void> {
    const { folder } = this.parts;
    const [file, target] = [await folder.read(from), await folder.read(to)];
    if (!file) return;
    if (!target?.size) await folder.write(to, file);
    else if ((await hashFile(target)) !== (await hashFile(file))) return;
    await folder.remove(from);
  }
}
