import { stemOf } from '../../folder/paths';
import { wikilink } from '../../markdown/links';
import { SEE_ALSO, sectionAdditions } from '../../markdown/page-edits';
import { splice } from '../../markdown/splice';
import type { Database } from '../../store/database';
import type { DocumentRow } from '../../store/documents';
import { unlinkedWhere } from '../../store/graph';
import { linkNameOf } from '../../store/queries';
import { analyse } from '../../text/analyser';
import type { Fault, Scope } from '../finding';

/** The documents `d` that are pages of the wiki: compiled, or written by hand beside those that are. */
export const IS_ARTICLE = `NOT d.is_reserved AND (d.kind = 'page' OR (d.kind = 'note' AND d.path GLOB 'wiki/*'))
  AND coalesce(d.type, '') NOT IN ('decision', 'reference', 'answer', 'docs')`;

/** A compiled page that names the orphan or, failing that, shares a source with it. */
function parentOf(db: Database, { id, title }: DocumentRow): string | undefined {
  const terms = analyse(title).map((term) => `"${term}"`);
  const naming = `SELECT d.path FROM claim_terms t JOIN claims c ON c.row = t.rowid JOIN documents d ON d.id = c.document
    WHERE claim_terms MATCH ?2 AND d.id != ?1 AND d.kind = 'page' LIMIT 1`;
  const sharing = `SELECT d.path FROM claims own JOIN evidence a ON a.claim = own.row JOIN evidence b ON b.source = a.source
    JOIN claims c ON c.row = b.claim JOIN documents d ON d.id = c.document
    WHERE own.row = (SELECT min(row) FROM claims WHERE document = ?1) AND d.id != ?1 AND NOT d.hidden LIMIT 1`;
  return (terms.length > 0 && db.value<string>(naming, id, `body: (${terms.join(' AND ')})`)) || db.value(sharing, id);
}

export function orphans({ wiki: { db }, page, within }: Scope): Fault[] {
  if (!db.one(`SELECT 1 FROM documents d WHERE ${IS_ARTICLE} AND NOT d.hidden LIMIT 1 OFFSET 1`)) return [];
  return unlinkedWhere(db, `${within} AND ${IS_ARTICLE} AND NOT d.hidden`, page).map((orphan): Fault => {
    const parent = parentOf(db, orphan);
    const markdown = `- ${wikilink(linkNameOf(db, orphan.path, parent), orphan.title)}`;
    return {
      rule: 'orphan',
      page: orphan.path,
      subject: '',
      target: parent,
      message: `No page links to “${orphan.title}”.`,
      fix: parent
        ? {
            label: `Link to it from ${stemOf(parent)}`,
            apply: (workspace) =>
              workspace.editPage(parent, (current) =>
                !current.text || current.text.includes(markdown)
                  ? current.text
                  : splice(current.text, sectionAdditions(current, [{ heading: SEE_ALSO, markdown }])),
              ),
          }
        : undefined,
    };
  });
}
