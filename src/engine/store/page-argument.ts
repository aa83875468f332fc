import { IbidError } from '../errors';
import { linkKey } from '../markdown/links';
import type { Database } from './database';

/** `editable` leaves out all but pages and notes, for work that rewrites what it is given. */
type Among = 'any' | 'editable';

/** The document that a caller names by path, file name, title or alias. A page goes before a source of its name. */
export function findPage(db: Database, name: string, among: Among = 'any'): string | undefined {
  const named = `SELECT d.path FROM names n JOIN documents d ON d.id = n.document
    WHERE n.link IN (?1, 'wiki/' || ?1) AND (?3 = 'any' OR d.kind IN ('page', 'note'))
    ORDER BY d.path != ?2, d.kind = 'source', n.rank, length(d.path), d.path LIMIT 1`;
  return db.value(named, linkKey(name), name, among);
}

export function pathOfPage(db: Database, name: string, among?: Among): string {
  const path = findPage(db, name, among);
  if (!path) throw new IbidError('not_found', `There is no page “${name}”.`);
  return path;
}
