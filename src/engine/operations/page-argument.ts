import { IbidError } from '../errors';
import { linkKey } from '../markdown/links';
import type { Database } from '../store/database';
import { findDocument } from '../store/queries';

/** The document that a caller names by path, file name, title or alias. A page goes before a source of its name. */
export function findPage(db: Database, name: string): string | undefined {
  const named = `SELECT d.path FROM names n JOIN documents d ON d.id = n.document WHERE n.link IN (?1, 'wiki/' || ?1)
    ORDER BY d.kind = 'source', n.rank, length(d.path), d.path LIMIT 1`;
  return findDocument(db, name)?.path ?? db.value(named, linkKey(name));
}

export function pathOfPage(db: Database, name: string): string {
  const path = findPage(db, name);
  if (!path) throw new IbidError('not_found', `There is no page “${name}”.`);
  return path;
}
