/** The files under `.ibid/changes/` and `.ibid/records/`, and their cache. */
import { z } from 'zod';
import type { Database } from './database';
import type { WikiEvent } from './events';

export const FORMAT_VERSION = 1;

/** A file's whole text on each side; null where it does not exist. */
export interface Edit {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Move {
  from: string;
  to: string;
}

export interface Change {
  reason: string;
  /** "user", "ibid" or "agent". */
  actor: string;
  edits: Edit[];
  moves: Move[];
  events: WikiEvent[];
  /** The changes that this one inverts. */
  undoes: string[];
  /** Earlier steps of the same action, which are undone with it. */
  completes: string[];
}

export interface StoredChange extends Change {
  format: number;
  id: string;
  at: string;
}

export interface StoredRecord<Data = unknown> {
  id: string;
  kind: string;
  at: string;
  data: Data;
}

const fileId = z.string().regex(/^[\w-]+$/);
const subject = z.string().optional();

/** The fields without which no view of the wiki could be built. A file that lacks one costs only itself. */
const NEEDED_FIELDS = new Map<string, z.ZodType>([
  [
    'kept',
    z.object({
      source: z.string(),
      hash: z.string(),
      text: z.string(),
      facts: z.object({ title: z.string(), authors: z.array(z.string()) }),
    }),
  ],
  ['compiled', z.object({ chunks: z.array(z.object({})) })],
  ['depends', z.object({ on: z.array(z.string()) })],
]);
const anyEvent = z
  .looseObject({ type: z.string(), claim: subject, rival: subject, page: subject, source: subject })
  .refine((event) => NEEDED_FIELDS.get(event.type)?.safeParse(event).success ?? true, 'an event lacks a field');

export const changeFile = z.object({
  format: z.number().max(FORMAT_VERSION, 'it was written by a newer Ibid'),
  id: fileId,
  at: z.iso.datetime(),
  reason: z.string(),
  actor: z.string(),
  edits: z.array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
  moves: z.array(z.object({ from: z.string(), to: z.string() })),
  events: z.array(anyEvent),
  undoes: z.array(fileId),
  completes: z.array(fileId),
}) as unknown as z.ZodType<StoredChange>;

export const recordFile: z.ZodType<StoredRecord> = z.object({
  id: fileId,
  kind: z.string(),
  at: z.iso.datetime(),
  data: z.unknown(),
});

export function removeChange(db: Database, id: string): void {
  if (db.one('DELETE FROM changes WHERE id = ? RETURNING 1', id)) db.revisions.raise('history');
}

export function indexChange(db: Database, change: StoredChange): void {
  const { id, at, actor, reason, undoes } = change;
  removeChange(db, id);
  db.run('INSERT INTO changes VALUES (?, ?, ?, ?, ?, 0)', id, at, actor, reason, JSON.stringify(undoes));
  for (const { path } of change.edits) db.run('INSERT INTO edits VALUES (?, ?)', id, path);
  db.run(
    `INSERT INTO events SELECT ?1, printf('%s %07d', ?1, key), value ->> 'type', value ->> 'claim', value ->> 'page',
       value ->> 'source', value FROM json_each(?2)`,
    id,
    JSON.stringify(change.events),
  );
  for (const { type } of change.events) db.revisions.raise(type);
}

/**
 * The changes that are out of effect: an undo counts unless it was undone in its turn. `upTo` gives them as they
 * were just after that change, and `also` as they will be after an undo of those.
 */
export function undoneChanges(
  db: Database,
  { upTo = '~', also = [] }: { upTo?: string; also?: string[] } = {},
): string[] {
  const undone = new Set(also);
  const undos = db.all<{ id: string; undoes: string }>(
    `SELECT id, undoes FROM changes WHERE undoes != '[]' AND id <= ? ORDER BY id DESC`,
    upTo,
  );
  for (const { id, undoes } of undos) {
    if (!undone.has(id)) for (const target of JSON.parse(undoes) as string[]) undone.add(target);
  }
  return [...undone];
}

export function markUndone(db: Database): void {
  db.run(
    'UPDATE changes SET undone = NOT undone WHERE undone != (id IN (SELECT value FROM json_each(?)))',
    JSON.stringify(undoneChanges(db)),
  );
  db.revisions.raise('history');
}

export function removeRecord(db: Database, id: string): void {
  db.run('DELETE FROM records WHERE id = ?', id);
}

export function indexRecord(db: Database, { id, kind, at, data }: StoredRecord): void {
  db.run('INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)', id, kind, at, JSON.stringify(data ?? null));
}

/** A page's path, followed by those that it had before. */
export function pathsOf(db: Database, path: string): string[] {
  const paths = new Set([path]);
  const sql = `SELECT page FROM live_events WHERE type = 'vacated' AND data ->> 'to' = ?`;
  for (const known of paths) for (const former of db.column<string>(sql, known)) paths.add(former);
  return [...paths];
}
