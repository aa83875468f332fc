/** The pages that `index.md` and `overview.md` list. */
import { withoutExtension } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import { followed } from '../store/revisions';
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
  document: number;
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

function entryOf([id, path, title, summary, status, heading, claims]: Row): Entry {
  const link = wikilink(withoutExtension(path).replace(/^wiki\//, ''), title);
  const line = `- ${link}: ${inert(truncate(summary, 140))}`;
  return { document: id, summary, status, heading, claims, link, line, sortKey: `${title.toLowerCase()}\0${path}` };
}

/** In the order of their titles. */
export const catalogueOf = followed(
  (db, condition, value) => db.array<Row>(`${LISTED} AND ${condition}`, value).map(entryOf),
  (a, b) => (a.sortKey < b.sortKey ? -1 : 1),
);
