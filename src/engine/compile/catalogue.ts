/** The pages that `index.md` and `overview.md` list. After its first reading, it reads only those indexed since. */
import { withoutExtension } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import type { Database } from '../store/database';
import { truncate } from '../text/words';

/** `heading` is the page's category or, with none, its type. */
type Row = [
  id: number,
  path: string,
  title: string,
  summary: string,
  status: string | null,
  heading: string,
  claims: number,
];

export interface Entry {
  id: number;
  summary: string;
  status: string | null;
  heading: string;
  claims: number;
  link: string;
  /** Its line of `index.md`. */
  line: string;
  sortKey: string;
}

const LISTED = `SELECT json_group_array(json_array(id, path, title, summary, status,
    coalesce(nullif(CAST(frontmatter ->> 'category' AS TEXT), ''), type, 'other'),
    (SELECT count(*) FROM claims WHERE document = d.id)))
  FROM documents d WHERE +kind = 'page' AND NOT hidden`;

const catalogues = new WeakMap<Database, { revision: number; entries: Entry[] }>();

function entryOf([id, path, title, summary, status, heading, claims]: Row): Entry {
  const link = wikilink(withoutExtension(path).replace(/^wiki\//, ''), title);
  const line = `- ${link}: ${inert(truncate(summary, 140))}`;
  return { id, summary, status, heading, claims, link, line, sortKey: `${title.toLowerCase()}\0${path}` };
}

/** In the order of their titles. */
export function catalogueOf(db: Database): Entry[] {
  const known = catalogues.get(db);
  const changed = known && db.revisions.documentsSince(known.revision);
  const stale = new Set(changed);
  const kept = changed ? known.entries.filter(({ id }) => !stale.has(id)) : [];
  const rows = changed
    ? db.array<Row>(`${LISTED} AND id IN (SELECT value FROM json_each(?))`, JSON.stringify(changed))
    : db.array<Row>(LISTED);
  const entries = [...kept, ...rows.map(entryOf)].sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1));
  catalogues.set(db, { revision: db.revisions.of('documents'), entries });
  return entries;
}
