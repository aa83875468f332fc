import pLimit from 'p-limit';
import type { z } from 'zod';
import { unique } from '../collections';
import { failureOf, hasCode } from '../errors';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { isData, isMarkdown, stemOf } from '../folder/paths';
import { MANY_FILES, releaseHandles } from '../folder/release-handles';
import { walk, type WalkedFile } from '../folder/walk';
import { type Database } from './database';
import { isUnder, stampOf, type Update, updatesFor } from './file-updates';
import {
  changeFile,
  indexChange,
  indexRecord,
  markUndone,
  recordFile,
  removeChange,
  removeRecord,
  type StoredChange,
} from './history';
import { findSource } from './sources';

const PARALLEL_READS = 16;
const BATCH_SIZE = 200;

/** A directory of files that are never rewritten, so that their names say which are new. */
interface JsonFiles<Value> {
  directory: string;
  table: string;
  schema: z.ZodType<Value>;
  index: (db: Database, value: Value) => void;
  remove: (db: Database, id: string) => void;
}

const CHANGES = {
  directory: LAYOUT.changes,
  table: 'changes',
  schema: changeFile,
  index: indexChange,
  remove: removeChange,
};
const RECORDS = {
  directory: LAYOUT.records,
  table: 'records',
  schema: recordFile,
  index: indexRecord,
  remove: removeRecord,
};

/** Keeps SQLite equal to the folder. It only ever reads the folder. */
export class Indexer {
  /** One batch is read and stored at a time, so an older reading never overwrites a newer one. */
  private readonly turn = pLimit(1);
  private readonly scans = pLimit(1);
  /** Scans of a few paths have a queue of their own, so that an edit never waits for a whole scan. */
  private readonly hints = pLimit(1);
  private readonly storedDuringScans = new Set<Set<string>>();
  private readonly reads = pLimit(PARALLEL_READS);
  private waitingScan?: Promise<void>;
  private stopped = false;
  /** The change being written, which scans leave to `indexCommit`. */
  committing?: string;

  constructor(
    private readonly folder: Folder,
    private readonly db: Database,
    private readonly onIndexed: () => void,
  ) {}

  /** Reconciles the files at or under these paths; by default, everything. */
  async scan(paths: string[] = ['']): Promise<void> {
    const everything = paths.some((path) => !path || path.endsWith('.gitignore'));
    const files = everything ? [] : paths.filter((path) => !isUnder(path, '.ibid'));
    await this.hints(async () => {
      for (const path of files) if (!this.stopped) await this.scanFiles(path);
    });
    if (everything) await this.scanEverything();
    else if (await this.isNewsOfHistory(paths)) {
      await this.scans(async () => {
        if (!this.stopped && (await this.scanHistory())) await this.scanFiles('');
      });
    }
  }

  async scanHistory(): Promise<boolean> {
    const changed = await this.scanJsonFiles(CHANGES);
    await this.scanJsonFiles(RECORDS);
    if (changed) markUndone(this.db);
    return changed;
  }

  /** Indexes a change that was just written, and every file that it touched. */
  async indexCommit(change: StoredChange): Promise<void> {
    await this.turn(() =>
      this.db.transaction(() => {
        indexChange(this.db, change);
        if (change.undoes.length > 0) markUndone(this.db);
      }),
    );
    const sql = `SELECT DISTINCT source FROM events WHERE +type IN ('kept', 'removed') AND change IN (SELECT value FROM json_each(?))`;
    const sources = this.db.column<string>(sql, JSON.stringify([change.id, ...change.undoes]));
    const moved = change.moves.flatMap(({ from, to }) => [from, to]);
    await this.refresh([...change.edits.map(({ path }) => path), ...moved, ...sources]);
  }

  /** Reads these files again, even if their size and time are the same. */
  async refresh(paths: string[]): Promise<void> {
    const files = unique(paths).filter((path) => !path.startsWith('.'));
    await this.inBatches(files, (path) => this.prepare(this.directly(path), true));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.hints(() => undefined);
    await this.scans(() => this.turn(() => undefined));
  }

  /** Those who ask before it has begun share one scan. */
  private scanEverything(): Promise<void> {
    return (this.waitingScan ??= this.scans(async () => {
      this.waitingScan = undefined;
      if (this.stopped) return;
      await this.scanHistory();
      await this.scanFiles('');
      if (this.db.one('SELECT 1 FROM documents LIMIT 1 OFFSET ?', MANY_FILES)) releaseHandles();
    }));
  }

  /** The folder's observer also reports what Ibid writes under `.ibid/`, which the cache knows already. */
  private async isNewsOfHistory(paths: string[]): Promise<boolean> {
    for (const { directory, table } of [CHANGES, RECORDS]) {
      for (const path of paths) {
        if (isUnder(directory, path)) return true;
        if (!isUnder(path, directory) || !path.endsWith('.json') || stemOf(path) === this.committing) continue;
        const exists = !!(await this.folder.read(path));
        if (exists !== !!this.db.one(`SELECT 1 FROM ${table} WHERE id = ?`, stemOf(path))) return true;
      }
    }
    return false;
  }

  private directly(path: string): WalkedFile {
    return { path, read: () => this.folder.read(path) };
  }

  private async scanFiles(directory: string): Promise<void> {
    const storedMeanwhile = new Set<string>();
    this.storedDuringScans.add(storedMeanwhile);
    await this.reconcile(directory, storedMeanwhile).finally(() => this.storedDuringScans.delete(storedMeanwhile));
  }

  private async reconcile(directory: string, storedMeanwhile: Set<string>): Promise<void> {
    const found = new Map((await walk(this.folder, directory)).map((file) => [file.path, file]));
    const inRange = (column: string, from: string): string[] =>
      this.db
        .array<string>(
          `SELECT json_group_array(DISTINCT ${column}) FROM ${from} ${column} BETWEEN ? AND ?`,
          directory,
          `${directory}\u{10ffff}`,
        )
        .filter((path) => isUnder(path, directory));
    const sources = inRange('source', `live_events WHERE type = 'kept' AND`).filter((path) =>
      findSource(this.db, path),
    );
    // What Ibid wrote or kept is indexed even where git ignores it.
    for (const path of [...inRange('path', 'edits WHERE'), ...sources]) {
      if (!found.has(path) && !path.startsWith('.')) found.set(path, this.directly(path));
    }
    const vanished = unique([...inRange('path', 'documents WHERE'), ...inRange('path', 'originals WHERE')])
      .filter((path) => !found.has(path))
      .map((path): WalkedFile => ({
        path,
        // A commit or an editor may have made it since the walk.
        read: async () => (storedMeanwhile.has(path) ? this.folder.read(path) : undefined),
      }));
    const isSource = new Set(sources);
    const wanted = [...found.values()].filter(
      ({ path }) => isMarkdown(path) || isData(path) || isUnder(path, LAYOUT.sources) || isSource.has(path),
    );
    // Two edits in one instant can leave size and time the same, so a note that was named is always read.
    const isNamed = (path: string): boolean => path === directory && (isMarkdown(path) || isData(path));
    const isPlainNote = ({ path }: WalkedFile): boolean =>
      !isNamed(path) && !isSource.has(path) && !isUnder(path, LAYOUT.sources);
    const prepare = (file: WalkedFile): Promise<Update> => this.prepare(file, isNamed(file.path));
    await this.inBatches(vanished, prepare);
    // Until its original has been seen, a source counts as missing.
    await this.inBatches(
      wanted.filter((file) => !isPlainNote(file)),
      prepare,
    );
    await this.inBatches(await this.withoutUnchanged(wanted.filter(isPlainNote)), prepare);
  }

  /** Most of a scan is finding that nothing has changed. That takes no turn, so no edit or commit waits for it. */
  private async withoutUnchanged(notes: WalkedFile[]): Promise<WalkedFile[]> {
    const changed: WalkedFile[] = [];
    const remaining = notes.values();
    const check = async (): Promise<void> => {
      for (const note of remaining) {
        if (this.stopped) return;
        const known = this.db.value<string>(
          'SELECT stamp FROM documents WHERE path = ? AND path NOT IN (SELECT path FROM unreadable)',
          note.path,
        );
        // A failure to read it is reported when it is read again.
        if (
          !known ||
          known !==
            (await note.read().then(
              (file) => file && stampOf(file),
              () => undefined,
            ))
        )
          changed.push(note);
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_READS }, check));
    return changed;
  }

  private async prepare({ path, read }: WalkedFile, force: boolean): Promise<Update> {
    const updates = await updatesFor(this.folder, this.db, path, await read(), force);
    if (updates.length === 0) return undefined;
    return () => {
      for (const update of updates) update();
      for (const stored of this.storedDuringScans) stored.add(path);
    };
  }

  /** Returns whether any came or went. */
  private async scanJsonFiles<T extends { id: string }>({
    directory,
    table,
    schema,
    index,
    remove,
  }: JsonFiles<T>): Promise<boolean> {
    const known = new Set(this.db.array<string>(`SELECT json_group_array(id) FROM ${table}`));
    const entries = (await this.folder.list(directory)).filter(({ name, read }) => read && name.endsWith('.json'));
    const present = new Set(entries.map(({ name }) => stemOf(name)));
    const gone = [...known].filter((id) => !present.has(id));
    const fresh = entries
      .filter(({ name }) => !known.has(stemOf(name)) && stemOf(name) !== this.committing)
      .map(({ name, read }) => ({ path: `${directory}/${name}`, read: read! }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    const removed = await this.inBatches(gone, async (id) => () => remove(this.db, id));
    const added = await this.inBatches(fresh, async ({ path, read }) => {
      const value = schema.parse(JSON.parse((await (await read())?.text()) ?? ''));
      return value.id === stemOf(path) ? () => index(this.db, value) : undefined;
    });
    return removed || added;
  }

  /** A file that cannot be read is noted and costs only itself. Returns whether anything was stored. */
  private async inBatches<Item extends string | WalkedFile>(
    items: Item[],
    prepare: (item: Item) => Promise<Update>,
  ): Promise<boolean> {
    let stored = false;
    for (let start = 0; start < items.length && !this.stopped; start += BATCH_SIZE) {
      if (start > 0 && start % MANY_FILES === 0) releaseHandles();
      await this.turn(async () => {
        const problems = new Map<string, string>();
        const pathOf = (item: Item): string => (typeof item === 'string' ? item : item.path);
        const batch = items.slice(start, start + BATCH_SIZE);
        const prepared = await this.reads.map(batch, (item) =>
          prepare(item).catch((error: unknown) => {
            if (hasCode(error, 'folder_missing', 'permission_denied')) throw error;
            problems.set(pathOf(item), failureOf(error).message);
            return undefined;
          }),
        );
        const updates = prepared.filter((update) => update !== undefined);
        this.db.transaction(() => {
          for (const update of updates) update();
          this.db.run(
            'DELETE FROM unreadable WHERE path IN (SELECT value FROM json_each(?))',
            JSON.stringify(batch.map(pathOf)),
          );
          for (const problem of problems) this.db.run('INSERT INTO unreadable VALUES (?, ?)', ...problem);
        });
        stored ||= updates.length > 0;
        if (updates.length > 0) this.onIndexed();
      });
    }
    return stored;
  }
}
