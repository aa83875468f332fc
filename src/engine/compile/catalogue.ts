/** The pages that `index.md` and `overview.md` list. After its first reading, it reads only those indexed since. */
import { withoutExtension } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import type { Database } from '../store/database';
import { truncate } from '../text/words';

/** `heading` is the page's category or, with none, its type. */
type Row = [path: string, title: string, summary: string, status: string | null, heading: string, claims: number];

export interface Entry {
  path: string;
  summary: string;
  status: string | null;
  heading: string;
  claims: number;
  link: string;
  /** Its line of `index.md`. */
  line: string;
  sortKey: string;
}

const LISTED = `SELECT json_group_array(json_array(path, title, summary, status,
    coalesce(nullif(CAST(frontmatter ->> 'category' AS TEXT), ''), type, 'other'),
    (SELECT count(*) FROM claims WHERE document = d.id)))
  FROM documents d WHERE +kind = 'page' AND NOT hidden`;

const journal = (event: string, row: string): string =>
  `CREATE TEMP TRIGGER IF NOT EXISTS reindexed_on_${event} AFTER ${event} ON documents WHEN ${row}.kind = 'page'
   BEGIN INSERT INTO reindexed VALUES (${row}.path) ON CONFLICT DO NOTHING; END`;

const catalogues = new WeakMap<Database, Entry[]>();

function entryOf([path, title, summary, status, heading, claims]: Row): Entry {
  const link = wikilink(withoutExtension(path).replace(/^wiki\//, ''), title);
  const line = `- ${link}: ${inert(truncate(summary, 140))}`;
  return { path, summary, status, heading, claims, link, line, sortKey: `${title.toLowerCase()}\0${path}` };
}

function readAll(db: Database): Entry[] {
  db.run('CREATE TEMP TABLE IF NOT EXISTS reindexed (path TEXT PRIMARY KEY) WITHOUT ROWID');
  db.run(journal('INSERT', 'new'));
  db.run(journal('DELETE', 'old'));
  return db.array<Row>(LISTED).map(entryOf);
}

function updated(db: Database, known: Entry[]): Entry[] {
  const stale = new Set(db.array<string>('SELECT json_group_array(path) FROM reindexed'));
  const fresh = db.array<Row>(`${LISTED} AND path IN reindexed`).map(entryOf);
  return [...known.filter(({ path }) => !stale.has(path)), ...fresh];
}

/** In the order of their titles. */
export function catalogueOf(db: Database): Entry[] {
  const known = catalogues.get(db);
  const entries = (known ? updated(db, known) : readAll(db)).sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1));
  db.run('DELETE FROM reindexed');
  catalogues.set(db, entries);
  return entries;
}
