/** Reads of pages, links and claims that several layers share. */
import { groupBy } from '../collections';
import { directoryOf, resolvePath } from '../folder/paths';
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

export const DOCUMENT_COLUMNS = 'd.id, d.path, d.kind, d.title, d.type, d.status, d.hidden, d.summary';

/** The `type` of a page that is a saved answer. */
export const SAVED_ANSWER = 'answer';
/** A saved answer only repeats the wiki, so it is no evidence, and no new source agrees or disagrees with it. */
export const IS_ORIGINAL = `d.type IS NOT '${SAVED_ANSWER}'`;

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
  const matching = `claims c JOIN documents d ON d.id = c.document`;
  const claims = db.all<StoredClaim>(
    `SELECT c.row, c.id, d.path AS page, d.title AS pageTitle, c.text, c.wording, c.section, c.paragraph, c.is_block AS isBlock
     FROM ${matching} WHERE ${condition} ORDER BY d.path, c.row`,
    ...values,
  );
  const evidence = db.all<Citation & { claim: number }>(
    `SELECT e.claim, e.label, e.source, e.quote, e.name, e.fragment, e.first_line AS firstLine, e.last_line AS lastLine, e.version
     FROM ${matching} JOIN evidence e ON e.claim = c.row WHERE ${condition} ORDER BY e.rowid`,
    ...values,
  );
  const byClaim = groupBy(evidence, ({ claim }) => claim);
  return claims.map((claim) => ({
    ...claim,
    isBlock: Boolean(claim.isBlock),
    evidence: (byClaim.get(claim.row) ?? []).map(({ claim: _row, ...citation }) => citation),
  }));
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
