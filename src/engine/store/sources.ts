import type { Database } from './database';
import type { EventFields, SourceFacts } from './events';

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

function stateOf(source: Omit<Source, 'state'>, original: { hash: string | null } | undefined): SourceState {
  if (!original) return 'missing';
  if (original.hash && original.hash !== source.hash) return 'changed';
  if (source.compiled?.text !== source.text) return 'uncompiled';
  return source.compiled.chunks.some((chunk) => chunk.unread) ? 'partial' : 'compiled';
}

interface SourceEventRow {
  change: string;
  at: string;
  data: string;
}

const SOURCE_EVENTS = `SELECT change, at, data FROM live_events WHERE type IN ('kept', 'compiled', 'removed', 'rated')`;

function replay(db: Database, rows: SourceEventRow[]): Source[] {
  const sources = new Map<string, Omit<Source, 'state'>>();
  for (const { change, at, data } of rows) {
    const event = JSON.parse(data) as { type: string } & EventFields['kept'] &
      EventFields['compiled'] &
      EventFields['rated'];
    const known = sources.get(event.source);
    if (event.type === 'removed') sources.delete(event.source);
    else if (event.type === 'compiled' && known) known.compiled = { ...event, change };
    else if (event.type === 'rated' && known) known.facts = { ...known.facts, tier: event.tier };
    else if (event.type === 'kept') {
      const { source: path, hash, text } = event;
      const facts = known?.facts.tier ? { ...event.facts, tier: known.facts.tier } : event.facts;
      sources.set(path, { path, hash, text, facts, keptAt: at, keptBy: change, compiled: known?.compiled });
    }
  }
  return [...sources.values()].map((source) => ({
    ...source,
    state: stateOf(source, db.one('SELECT hash FROM originals WHERE path = ?', source.path)),
  }));
}

export function listSources(db: Database): Source[] {
  return replay(db, db.all(`${SOURCE_EVENTS} ORDER BY position`));
}

export function findSource(db: Database, path: string): Source | undefined {
  return replay(db, db.all(`${SOURCE_EVENTS} AND source = ? ORDER BY position`, path))[0];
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
  const found = new Map<string, Source | undefined>();
  return (path) => {
    if (!found.has(path)) found.set(path, findSource(db, path));
    return found.get(path);
  };
}

/** Whether what was compiled from it is no longer what the original says. */
export function isOutdated({ state, compiled }: Source): boolean {
  return state === 'changed' || state === 'missing' || (state === 'uncompiled' && !!compiled);
}
