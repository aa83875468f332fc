import { IbidError } from '../errors';
import { stemOf, withoutExtension } from '../folder/paths';
import { linkKey } from '../markdown/links';
import type { Database } from '../store/database';
import { resolveLink } from '../store/queries';

/** By path, file name, title or alias. Unlike a link, a name here never means a source, which often shares it. */
function findPage(db: Database, name: string): string | undefined {
  return db.value(
    `SELECT d.path FROM names n JOIN documents d ON d.id = n.document
     WHERE n.link = ? AND d.kind IN ('page', 'note') ORDER BY d.path != ?, n.rank, length(d.path), d.path LIMIT 1`,
    linkKey(name),
    name,
  );
}

export function pagePath(db: Database, name: string): string {
  const path = findPage(db, name);
  if (!path) throw new IbidError('not_found', `There is no page “${name}”.`);
  return path;
}

/** The page that words such as "the Kestrel Dam page" name. */
export function pageCalled(db: Database, words: string): string | undefined {
  const bare = words.replace(/^(?:the )?page |[“”"]|\[\[|\]\]| page$/gi, '');
  return findPage(db, words) ?? findPage(db, bare) ?? findPage(db, bare.replace(/^the /i, ''));
}

/** The shortest name by which a wikilink in `from` reaches the page at `path`. */
export function linkName(db: Database, path: string, from: string): string {
  return resolveLink(db, stemOf(path), from)?.path === path ? stemOf(path) : withoutExtension(path);
}
