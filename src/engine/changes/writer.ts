import pLimit from 'p-limit';
import { hasCode, IbidError } from '../errors';
import { type Folder, readExactText } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { NEW_CONFIG, readConfig } from '../store/config';
import type { Database } from '../store/database';
import { type Change, type Edit, FORMAT_VERSION, type Move, type StoredChange } from '../store/history';
import type { Indexer } from '../store/indexer';
import type { Records } from '../store/records';
import { hashFile, timeOrderedId } from '../text/hash';
import { mergeTexts } from './merge';
import { type ChangeHeader, Workspace } from './workspace';

const PENDING = 'pending change';
const REBUILDS = 3;
const PARALLEL_WRITES = 4;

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

  /** Commits a change that was made earlier. If a file has since been edited in the same place, it goes to review. */
  commit(change: Change): Promise<string> {
    return this.turn(async () => {
      await this.finishPending();
      return this.write(change).catch(async (error: unknown) => {
        if (!hasCode(error, 'conflict')) throw error;
        await this.parts.records.add(PROPOSAL, change);
        throw new IbidError('conflict', `${error.message} The change is waiting for your review.`);
      });
    });
  }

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

  /** Runs `work` while no commit does. It is for `purge`, which rewrites history instead of adding to it. */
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
    if (pending) await this.carryOut(pending);
  }

  private async write(change: Change): Promise<string> {
    const { folder, db, now } = this.parts;
    if ((await readConfig(folder)).format > FORMAT_VERSION) {
      throw new IbidError('read_only', 'This wiki was written by a newer Ibid, so it is read-only here. Update Ibid.');
    }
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
    await this.carryOut(stored);
    return stored.id;
  }

  /** Every step can be repeated. */
  private async carryOut(change: StoredChange): Promise<void> {
    const { folder, db, indexer, afterCommit } = this.parts;
    indexer.committing = change.id;
    await folder.write(`${LAYOUT.changes}/${change.id}.json`, JSON.stringify(change));
    for (const move of change.moves) await this.move(move);
    const writes = pLimit(PARALLEL_WRITES);
    const results = await Promise.allSettled(change.edits.map((edit) => writes(() => this.apply(edit, change))));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    if (!(await folder.read(LAYOUT.config))?.size) await folder.write(LAYOUT.config, NEW_CONFIG);
    await indexer.indexCommit(change);
    await afterCommit();
    db.setState(PENDING, undefined);
  }

  private async apply(edit: Edit, change: Change): Promise<void> {
    const { folder, records } = this.parts;
    const current = await readExactText(folder, edit.path);
    // A write that was killed leaves a new file empty.
    const merged = mergeTexts(edit.before, edit.after, edit.before === null && current === '' ? null : current);
    if (merged === current) return;
    if (merged === null) await folder.remove(edit.path);
    else if (merged !== undefined) await folder.write(edit.path, merged);
    else {
      const { reason, actor } = change;
      await records.add<Change>(PROPOSAL, {
        reason,
        actor,
        edits: [edit],
        moves: [],
        events: [],
        undoes: [],
        completes: [],
      });
    }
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
