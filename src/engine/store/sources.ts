import type { Database } from './database';
import { type EventFields, type SourceFacts, type WikiEvent } from './events';
import { derived, memoised } from './revisions';

export type SourceState = 'uncompiled' | 'partial' | 'compiled' | 'changed' | 'missing';

/** A source as history has it now. */
export interface Source {
  path: string;
  hash: string;
  text: string;
  facts: SourceFacts;
  keptAt: string;
  /** The change that kept this version. */
  keptBy: string;
  /** The latest compile since it was last removed. It may be of an older version. */
  compiled?: EventFields['compiled'] & { change: string };
  state: SourceState;
}

/** `hash` is the original's: undefined if there is no such file, and null if it has not been hashed yet. */
function stateOf(source: Recorded, hash: string | null | undefined): SourceState {
  if (hash === undefined) return 'missing';
  if (hash && hash !== source.hash) return 'changed';
  if (source.compiled?.text !== source.text) return 'uncompiled';
  return source.compiled.chunks.some((chunk) => chunk.unread) ? 'partial' : 'compiled';
}

const SOURCE_EVENTS = ['kept', 'compiled', 'removed', 'rated'] as const;
type SourceEvent = WikiEvent<(typeof SOURCE_EVENTS)[number]>;
type Recorded = Omit<Source, 'state'>;

/** The sources that history holds: all, or the one at `path`. */
function replay(db: Database, path?: string): Recorded[] {
  const events = db.array<[change: string, at: string, event: SourceEvent]>(
    `SELECT json_group_array(json_array(change, at, json(data)) ORDER BY position) FROM live_events
     WHERE type IN ('${SOURCE_EVENTS.join("', '")}') AND ${path === undefined ? '? IS NULL' : 'source = ?'}`,
    path,
  );
  const sources = new Map<string, Recorded>();
  for (const [change, at, event] of events) {
    const known = sources.get(event.source);
    if (event.type === 'removed') sources.delete(event.source);
    else if (event.type === 'compiled' && known) known.compiled = { ...event, change };
    else if (event.type === 'rated' && known) known.facts = { ...known.facts, tier: event.tier };
    else if (event.type === 'kept') {
      const { source, hash, text } = event;
      const facts = known?.facts.tier ? { ...event.facts, tier: known.facts.tier } : event.facts;
      sources.set(source, { path: source, hash, text, facts, keptAt: at, keptBy: change, compiled: known?.compiled });
    }
  }
  return [...sources.values()];
}

const allSources = derived(['history', 'originals', ...SOURCE_EVENTS], (db): Source[] => {
  const hashes = new Map(
    db.array<[string, string | null]>('SELECT json_group_array(json_array(path, hash)) FROM originals'),
  );
  return replay(db).map((source) => ({ ...source, state: stateOf(source, hashes.get(source.path)) }));
});

export function listSources(db: Database): Source[] {
  return [...allSources(db)];
}

export function findSource(db: Database, path: string): Source | undefined {
  const [source] = replay(db, path);
  return source && { ...source, state: stateOf(source, db.value('SELECT hash FROM originals WHERE path = ?', path)) };
}

export function findSourceByHash(db: Database, hash: string): Source | undefined {
  const paths = db.column<string>('SELECT path FROM originals WHERE hash = ?', hash);
  return paths.map((path) => findSource(db, path)).find((source) => source?.hash === hash);
}

/** The id of the extracted text that a citation's version stands for. */
export function textOfVersion(db: Database, path: string, version: string): string | undefined {
  const ids = db.column<string>(`SELECT data ->> 'text' FROM events WHERE type = 'kept' AND source = ?`, path);
  return ids.find((id) => id.startsWith(version));
}

/** Returns `findSource` for one reading of the wiki, which looks each source up once. */
export function sourceFinder(db: Database): (path: string) => Source | undefined {
  return memoised((path) => findSource(db, path));
}

/** Whether what was compiled from it is no longer what the original says. */
export function isOutdated({ state, compiled }: Source): boolean {
  return state === 'changed' || state === 'missing' || (state === 'uncompiled' && !!compiled);
}
