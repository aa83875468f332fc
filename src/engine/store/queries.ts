/** Reads of pages, links and claims that several layers share. */
import { directoryOf, resolvePath, stemOf, withoutExtension } from '../folder/paths';
import type { Citation } from '../markdown/citations';
import { linkKey } from '../markdown/links';
import { nameKey } from '../text/names';
import type { Database, SqlValue } from './database';
import type { DocumentRow } from './documents';

export interface StoredClaim {
  row: number;
  id: string;
  page: string;
  pageTitle: string;
  text: string;
  wording: string;
  section: string;
  paragraph: number;
  isBlock: boolean;
  evidence: Citation[];
}

const PAGES_AT_ONCE = 100;

export const DOCUMENT_COLUMNS = 'd.id, d.path, d.kind, d.title, d.type, d.status, d.hidden, d.summary';

/** The `type` of a page that is a saved answer. */
export const SAVED_ANSWER = 'answer';
/** A saved answer only repeats the wiki, so it is no evidence, and no new source agrees or disagrees with it. */
export const IS_ORIGINAL = `d.type IS NOT '${SAVED_ANSWER}'`;

/** The documents that count as the wiki's pages: compiled ones and notes. */
export const IS_LISTED = `kind != 'source' AND NOT is_reserved`;

export function findDocument(db: Database, path: string): DocumentRow | undefined {
  return db.one(`SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE path = ?`, path);
}

/** By path, file name, title and alias, in that order. Among equals, one beside `from` wins, then the shallowest. */
export function resolveLink(db: Database, target: string, from: string = ''): DocumentRow | undefined {
  const nearby = linkKey(resolvePath(directoryOf(from), target) ?? target);
  const underWiki = `wiki/${linkKey(target)}`;
  return db.one(
    `SELECT ${DOCUMENT_COLUMNS} FROM names n JOIN documents d ON d.id = n.document
     WHERE n.link = ?1 OR (n.link IN (?2, ?3) AND n.rank = 0) ORDER BY n.link != ?2, n.rank, length(d.path), d.path LIMIT 1`,
    linkKey(target),
    nearby,
    underWiki,
  );
}

/** What to link to a page by: its file's name or, where that would find another, its path. */
export function linkNameOf(db: Database, path: string, from?: string): string {
  return resolveLink(db, stemOf(path), from)?.path === path ? stemOf(path) : withoutExtension(path);
}

/** SQL for the id of the one document that a link's key names. Where it is NULL, `resolveLink` must decide. */
export function onlyNamed(link: string): string {
  return `(SELECT iif(min(document) = max(document), min(document), NULL) FROM names WHERE names.link = ${link})`;
}

export function backlinks(db: Database, path: string): DocumentRow[] {
  const candidates = db.all<DocumentRow & { link: string }>(
    `SELECT DISTINCT ${DOCUMENT_COLUMNS}, l.link FROM documents target JOIN names n ON n.document = target.id
     JOIN links l ON l.link = n.link JOIN documents d ON d.id = l.document
     WHERE target.path = ? AND d.id != target.id ORDER BY d.title COLLATE NOCASE`,
    path,
  );
  const linking = candidates.filter(({ link, path: from }) => resolveLink(db, link, from)?.path === path);
  return [...new Map(linking.map((document) => [document.id, document])).values()];
}

/** The compiled page that has this title or alias, whatever its type. */
export function pageNamed(db: Database, name: string): DocumentRow | undefined {
  return db.one(
    `SELECT ${DOCUMENT_COLUMNS} FROM names n JOIN documents d ON d.id = n.document WHERE n.key = ? ORDER BY n.rank, d.path LIMIT 1`,
    nameKey(name),
  );
}

/** Claims with their evidence, in page order. `condition` may use `c` (claims) and `d` (documents). */
export function claimsWhere(db: Database, condition: string, ...values: SqlValue[]): StoredClaim[] {
  // A column costs more to fetch from SQLite than to parse from JSON.
  return db.map(
    `SELECT json_object('row', c.row, 'id', c.id, 'page', d.path, 'pageTitle', d.title, 'text', c.text,
       'wording', c.wording, 'section', c.section, 'paragraph', c.paragraph,
       'isBlock', json(iif(c.is_block, 'true', 'false')),
       'evidence', json((SELECT json_group_array(json_object('label', label, 'source', source, 'quote', quote, 'name', name,
         'fragment', fragment, 'firstLine', first_line, 'lastLine', last_line, 'version', version))
         FROM evidence INDEXED BY evidence_by_claim WHERE claim = c.row))) AS claim
     FROM claims c JOIN documents d ON d.id = c.document WHERE ${condition} ORDER BY d.path, c.row`,
    values,
    ({ claim }: { claim: string }) => JSON.parse(claim) as StoredClaim,
  );
}

/** The claims of the documents `d` that meet a condition, a few pages' at a time, and the pages in no set order. */
export function* claimsOfPagesWhere(db: Database, condition: string): Generator<StoredClaim> {
  const last = db.value<number | null>('SELECT max(id) FROM documents') ?? 0;
  for (let from = 0; from < last; from += PAGES_AT_ONCE)
    yield* claimsWhere(db, `d.id > ? AND d.id <= ? AND ${condition}`, from, from + PAGES_AT_ONCE);
}

export function claimsAt(db: Database, rows: number[]): StoredClaim[] {
  return claimsWhere(db, 'c.row IN (SELECT value FROM json_each(?))', JSON.stringify(rows));
}

export function claimsOnPage(db: Database, path: string): StoredClaim[] {
  return claimsWhere(db, 'd.path = ?', path);
}

export function claimsCiting(db: Database, source: string): StoredClaim[] {
  return claimsWhere(db, 'c.row IN (SELECT claim FROM evidence WHERE source = ?)', source);
}

export function findClaim(db: Database, id: string): StoredClaim | undefined {
  return claimsWhere(db, 'c.id = ?', id)[0];
}

/** The path of the page that holds each of these claims, for those that are in the wiki. */
export function pagesOfClaims(db: Database, ids: string[]): Map<string, string> {
  const sql = `SELECT json_group_array(json_array(c.id, d.path)) FROM claims c JOIN documents d ON d.id = c.document
    WHERE c.id IN (SELECT value FROM json_each(?))`;
  return new Map(db.array<[string, string]>(sql, JSON.stringify(ids)));
}

/** Compares two texts as SQLite's ORDER BY does, whatever the user's language. */
export function inCodeOrder(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
