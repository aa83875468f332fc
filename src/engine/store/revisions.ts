/** Says when what was derived from the cache, and is kept in memory, has to be derived again. */
import { sum } from '../collections';
import type { Database } from './database';
import type { EventType } from './events';

/** An event's type stands for new events of it, and "history" for changes that went, were undone or came back. */
export type Topic = 'documents' | 'originals' | 'history' | EventType;

const REMEMBERED_DOCUMENTS = 2000;

export class Revisions {
  private readonly counts = new Map<Topic, number>();
  private rollbacks = 0;
  /** The document behind each of the latest revisions of "documents". */
  private latest: number[] = [];

  /** A number that rises whenever any of these changes. */
  of(...topics: Topic[]): number {
    return this.rollbacks + sum(topics, (topic) => this.counts.get(topic) ?? 0);
  }

  raise(topic: Exclude<Topic, 'documents'>): void {
    this.count(topic);
  }

  raiseDocument(id: number): void {
    this.count('documents');
    if (this.latest.length === REMEMBERED_DOCUMENTS) this.latest = [];
    this.latest.push(id);
  }

  raiseAll(): void {
    this.rollbacks++;
    this.latest = [];
  }

  /** The ids that were indexed or removed since a revision of "documents". Undefined if that is too long ago. */
  documentsSince(revision: number): number[] | undefined {
    const from = this.latest.length - (this.of('documents') - revision);
    return from < 0 ? undefined : this.latest.slice(from);
  }

  private count(topic: Topic): void {
    this.counts.set(topic, (this.counts.get(topic) ?? 0) + 1);
  }
}

/** Returns `derive`, remembered for each wiki until a topic changes. Its callers share the value, and must not alter it. */
export function derived<Value>(topics: Topic[], derive: (db: Database) => Value): (db: Database) => Value {
  const kept = new WeakMap<Database, { revision: number; value: Value }>();
  return (db) => {
    const revision = db.revisions.of(...topics);
    if (kept.get(db)?.revision !== revision) kept.set(db, { revision, value: derive(db) });
    return kept.get(db)!.value;
  };
}

/**
 * Like `derived`, for entries that each come from one document: only those indexed since are read again. `read` is
 * given an SQL condition on documents `d`, with the value of its one parameter.
 */
export function followed<Entry extends { document: number }>(
  read: (db: Database, condition: string, value: string | null) => Entry[],
  compare: (a: Entry, b: Entry) => number,
): (db: Database) => readonly Entry[] {
  const kept = new WeakMap<Database, { revision: number; entries: Entry[] }>();
  return (db) => {
    const known = kept.get(db);
    const changed = known && db.revisions.documentsSince(known.revision);
    if (changed?.length === 0) return known!.entries;
    const stale = new Set(changed);
    const entries = changed
      ? known.entries
          .filter(({ document }) => !stale.has(document))
          .concat(read(db, 'd.id IN (SELECT value FROM json_each(?))', JSON.stringify(changed)))
      : read(db, '? IS NULL', null);
    kept.set(db, { revision: db.revisions.of('documents'), entries: entries.sort(compare) });
    return entries;
  };
}

/** Returns `find`, which is then called once for each key. It is for one reading of the wiki, with no write between. */
export function memoised<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const found = new Map<Key, Value>();
  return (key) => {
    if (!found.has(key)) found.set(key, find(key));
    return found.get(key) as Value;
  };
}
