import { IbidError } from '../errors';
import type { Database } from '../store/database';
import { findDocument, resolveLink } from '../store/queries';

/** The path of the page that a caller names by path, file name, title or alias. */
export function pathOfPage(db: Database, name: string): string {
  const path = (findDocument(db, name) ?? resolveLink(db, name))?.path;
  if (!path) throw new IbidError('not_found', `There is no page “${name}”.`);
  return path;
}
