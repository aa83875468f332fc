import type { Database } from './database';

/** What is known of a source without reading its text. */
export interface SourceFacts {
  title: string;
  authors: string[];
  /** ISO, as far as it is known: "2016" or "2016-01-12". */
  date?: string;
  doi?: string;
  url?: string;
  format: string;
}

export interface ChunkState {
  key: string;
  /** Why it was not read. Absent once it has been. */
  unread?: string;
}

/** The events that changes carry, by type. They are stored in users' folders: add fields, never change one. */
export interface EventFields {
  /** A version of a source was stored. `hash` is its bytes', `text` the id of its extracted text. */
  kept: { source: string; hash: string; text: string; facts: SourceFacts };
  /** `model` is absent in quote mode. `fallbacks` counts sentences that were quoted because a model call failed. */
  compiled: { source: string; text: string; model?: string; chunks: ChunkState[]; fallbacks: number };
  removed: { source: string };
  /** Ibid wrote this wording. `context` holds the names that it may use beyond those in its quotes. */
  written: { claim: string; page: string; wording: string; restated: boolean; context?: string; model?: string };
  cited: { claim: string; source: string; quote: string };
  uncited: { claim: string; source: string; quote: string };
  /** `rival` is the newer claim. */
  disputed: { claim: string; rival: string; why: string };
  superseded: { claim: string; rival: string };
  /** Lines other than claims that Ibid wrote on a page, and so may take away again. */
  framed: { page: string; lines: string[] };
}

export type EventType = keyof EventFields;
export type WikiEvent<Type extends EventType = EventType> = { [T in Type]: { type: T } & EventFields[T] }[Type];
export type StoredEvent<Type extends EventType = EventType> = WikiEvent<Type> & { change: string; at: string };

/** The events of one type that are in effect, oldest first, optionally about one claim, page or source. */
export function liveEvents<Type extends EventType>(
  db: Database,
  type: Type,
  about?: { claim: string } | { page: string } | { source: string },
): StoredEvent<Type>[] {
  const [column, value] = Object.entries(about ?? {})[0] ?? [];
  const sql = `SELECT change, at, data FROM live_events WHERE type = ? ${column ? `AND ${column} = ?` : ''} ORDER BY position`;
  return db
    .all<{ change: string; at: string; data: string }>(sql, type, ...(column ? [value as string] : []))
    .map(({ change, at, data }) => ({ ...(JSON.parse(data) as WikiEvent<Type>), change, at }));
}
