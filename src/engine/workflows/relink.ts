import { directoryOf, relativePath, stemOf, withoutExtension } from '../folder/paths';
import { encodePath } from '../markdown/citations';
import type { Link } from '../markdown/links';
import type { Splice } from '../markdown/splice';
import type { Database } from '../store/database';
import { resolveLink } from '../store/queries';

/** The shortest name by which a wikilink in `from` reaches the page at `path`. */
export function linkName(db: Database, path: string, from: string): string {
  return resolveLink(db, stemOf(path), from)?.path === path ? stemOf(path) : withoutExtension(path);
}

/** Points a link in the file `from` at another page. It reads as it did, so a claim keeps its wording. */
export function relinked(db: Database, from: string, link: Link, path: string): Splice {
  const { start, end, style, embed, heading, label = link.target } = link;
  const bang = embed ? '!' : '';
  const insert =
    style === 'wiki'
      ? `${bang}[[${linkName(db, path, from)}${heading ? `#${heading}` : ''}${embed && !link.label ? '' : `|${label}`}]]`
      : `${bang}[${label}](${encodePath(relativePath(directoryOf(from), path))}${heading ? `#${encodePath(heading)}` : ''})`;
  return { start, end, insert };
}
