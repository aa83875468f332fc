import type { Database } from './database';

export const TIERS = ['peer-reviewed', 'official', 'book', 'unknown', 'blog', 'social'] as const;
export type Tier = (typeof TIERS)[number];

export const STATUSES = ['draft', 'active', 'contradicted', 'stale', 'archived'] as const;
export type Status = (typeof STATUSES)[number];

export type WarningKind = 'unsupported' | 'overstated' | 'contestable';

/** What is known of a source without reading its text. */
export interface SourceFacts {
  title: string;
  authors: string[];
  /** ISO, as far as it is known: "2016" or "2016-01-12". */
  date?: string;
  doi?: string;
  url?: string;
  format: string;
  /** The quality that the user gave it, in place of the inferred one. */
  tier?: Tier;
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
  /** The user's decision on a dispute. `quotes` lets it outlive the two claims, as in a recompile. */
  resolved: {
    claim: string;
    rival: string;
    outcome: 'pick' | 'scope' | 'dismiss';
    winner?: string;
    scopes?: [string, string];
    note?: string;
    quotes: [string[], string[]];
  };
  /** A claim, or with no `claim` a whole page, rests on other claims. */
  depends: { page: string; claim?: string; on: string[] };
  /** A status that is `pinned` was a person's choice, and Ibid leaves it. */
  status: { page: string; from?: string; to: string; reason: string; pinned?: boolean };
  /** No `tier` goes back to the inferred one. */
  rated: { source: string; tier?: Tier };
  edited: { claim: string; page: string; before: string; after: string };
  described: { page: string; fields: Record<string, unknown> };
  /** `fingerprint` is of the claims that the model saw. With a `failure`, the page counts as not reviewed. */
  reviewed: { page: string; fingerprint: string; model: string; failure?: string };
  /** It holds for as long as the claim's text is `text`. */
  warned: { claim: string; page: string; text: string; kind: WarningKind; concern: string; model: string };
  /** A warning that was `dismissed` is not raised again against the same text. */
  cleared: { claim: string; page: string; text: string; reason: string; dismissed?: boolean };
  /** `key` is of the claim's text and quotes. */
  audited: { claim: string; key: string; supported: boolean; model: string };
  ignored: { finding: string };
  /** The page was put back to how the change `to` left it. */
  rolledBack: { page: string; to: string };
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

/** History as it will be after a change in the making, or as it was. A `Workspace` is one. */
export interface Viewpoint {
  events?: WikiEvent[];
  /** The changes that are out of effect, where that differs from now. */
  undone?: string[];
  upTo?: string;
}

/** The events of some types that are in effect, oldest first. `pages` narrows those that are stored. */
export function eventsWith<Type extends EventType>(
  db: Database,
  types: Type[],
  { events = [], undone, upTo = '~' }: Viewpoint = {},
  pages?: string[],
): (WikiEvent<Type> & { at: string })[] {
  const stored = db.array<WikiEvent<Type> & { at: string }>(
    `SELECT json_group_array(json_set(data, '$.at', at) ORDER BY position) FROM events JOIN changes ON id = change
     WHERE type IN (SELECT value FROM json_each(?1)) AND +id <= ?2
       AND ${pages ? 'page IN (SELECT value FROM json_each(?4))' : '?4 IS NULL'}
       AND iif(?3 IS NULL, NOT undone, id NOT IN (SELECT value FROM json_each(?3)))`,
    JSON.stringify(types),
    upTo,
    undone && JSON.stringify(undone),
    pages && JSON.stringify(pages),
  );
  const fresh: unknown[] = events.filter(({ type }) => types.includes(type as Type));
  return [...stored, ...fresh.map((event) => ({ ...(event as WikiEvent<Type>), at: '' }))];
}
