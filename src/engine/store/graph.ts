/** The wiki as pages and the links between them. */
import { countBy, groupBy } from '../collections';
import type { Database } from './database';
import type { DocumentRow } from './documents';
import { backlinks, findDocument, resolveLink } from './queries';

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

/** One statement and one JSON value, because stepping through tens of thousands of rows is what takes the time. */
function rowsOf<Row>(db: Database, columns: string, from: string, ...values: string[]): Row[] {
  return JSON.parse(db.value<string>(`SELECT json_group_array(${columns}) FROM ${from}`, ...values)!) as Row[];
}

const AMONG = `(?1 = 'null' OR d.id IN (SELECT value FROM json_each(?1)))`;

/** Every page and note, or only the documents with these ids. */
export function wikiGraph(db: Database, only: number[] | null = null): WikiGraph {
  const among = JSON.stringify(only);
  const rows = rowsOf<GraphNode & { id: number }>(
    db,
    `json_object('id', id, 'path', path, 'title', title, 'kind', kind, 'type', type, 'status', status,
       'confidence', CAST(frontmatter ->> 'confidence' AS TEXT))`,
    `documents d WHERE kind != 'source' AND NOT is_reserved AND ${AMONG}`,
    among,
  ).sort((a, b) => (a.path < b.path ? -1 : 1));
  const indexOf = new Map(rows.map(({ id }, index) => [id, index]));
  // Most links name exactly one document. Only the rest need the full rules.
  const links = rowsOf<[from: number, link: string, only: number | null]>(
    db,
    `json_array(l.document, l.link, (SELECT iif(min(document) = max(document), min(document), NULL) FROM names WHERE link = l.link))`,
    `links l JOIN documents d ON d.id = l.document WHERE ${AMONG}`,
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
