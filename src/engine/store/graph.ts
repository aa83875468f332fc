/** The wiki as pages and the links between them. */
import { countBy, groupBy } from '../collections';
import { type Database, type SqlValue } from './database';
import type { DocumentRow } from './documents';
import { backlinks, DOCUMENT_COLUMNS, findDocument, IS_LISTED, onlyNamed, resolveLink } from './queries';

export interface GraphNode {
  path: string;
  title: string;
  /** "page" or "note". */
  kind: string;
  type: string | null;
  status: string | null;
  /** As the page's frontmatter has it: "low", "medium" or "high". */
  confidence: string | null;
}

export interface WikiGraph {
  nodes: GraphNode[];
  /** Indexes into `nodes`: the page that links, then its target. Each pair occurs once. */
  edges: [number, number][];
}

/** Every page and note, or only the documents with these ids. */
export function wikiGraph(db: Database, only: number[] | null = null): WikiGraph {
  const among = only && JSON.stringify(only);
  const isAmong = only ? 'd.id IN (SELECT value FROM json_each(?))' : '? IS NULL';
  const rows = db
    .array<GraphNode & { id: number }>(
      `SELECT json_group_array(json_object('id', id, 'path', path, 'title', title, 'kind', kind, 'type', type, 'status', status,
       'confidence', CAST(frontmatter ->> 'confidence' AS TEXT)))
     FROM documents d WHERE ${IS_LISTED} AND ${isAmong}`,
      among,
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const indexOf = new Map(rows.map(({ id }, index) => [id, index]));
  // Most links name exactly one document. Only the rest need the full rules.
  const links = db.array<[from: number, link: string, only: number | null]>(
    `SELECT json_group_array(json_array(l.document, l.link,
       ${onlyNamed('l.link')}))
     FROM links l JOIN documents d ON d.id = l.document WHERE ${isAmong}`,
    among,
  );
  const edges = new Map<number, [number, number]>();
  for (const [id, link, named] of links) {
    const from = indexOf.get(id);
    if (from === undefined) continue;
    const to = indexOf.get(named ?? resolveLink(db, link, rows[from]!.path)?.id ?? -1);
    if (to !== undefined && to !== from) edges.set(from * rows.length + to, [from, to]);
  }
  return {
    nodes: rows.map(({ id: _id, ...node }) => node),
    edges: [...edges].sort(([a], [b]) => a - b).map(([, edge]) => edge),
  };
}

/** The other documents that a page links to, by title. */
export function linkedFrom(db: Database, path: string): DocumentRow[] {
  const targets = db
    .column<string>('SELECT link FROM links JOIN documents d ON d.id = document WHERE d.path = ?', path)
    .flatMap((link) => resolveLink(db, link, path) ?? [])
    .filter((target) => target.path !== path);
  return [...new Map(targets.map((target) => [target.id, target])).values()].sort((a, b) =>
    a.title.localeCompare(b.title),
  );
}

/** A page with up to `limit` of the pages that it links to or that link to it, mutual links first. */
export function localGraph(db: Database, path: string, limit: number): WikiGraph {
  const centre = findDocument(db, path);
  if (!centre) return { nodes: [], edges: [] };
  const ties = countBy([...linkedFrom(db, path), ...backlinks(db, path)], ({ id }) => id);
  const byTies = groupBy(ties.keys(), (id) => ties.get(id));
  return wikiGraph(db, [centre.id, ...[...(byTies.get(2) ?? []), ...(byTies.get(1) ?? [])].slice(0, limit)]);
}

/** The documents `d` that meet a condition, and that no other links to. */
export function unlinkedWhere(db: Database, condition: string, ...values: SqlValue[]): DocumentRow[] {
  const linksTo = `SELECT 1 FROM names n JOIN links l ON l.link = n.link WHERE n.document = d.id AND l.document != d.id`;
  const isShared = `EXISTS (SELECT 1 FROM names other WHERE other.link = n.link AND other.document != d.id)`;
  // A link by a name that only this page has settles it. Where names are shared, the full rules decide.
  return db
    .all<DocumentRow & { isNamed: number }>(
      `SELECT ${DOCUMENT_COLUMNS}, EXISTS (${linksTo}) AS isNamed FROM documents d
       WHERE ${condition} AND NOT EXISTS (${linksTo} AND NOT ${isShared})`,
      ...values,
    )
    .filter(({ path, isNamed }) => !isNamed || backlinks(db, path).length === 0);
}
