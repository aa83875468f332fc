import { groupBy } from '../../collections';
import { baseName, directoryOf, relativePath, stemOf } from '../../folder/paths';
import { encodePath } from '../../markdown/citations';
import { type Link, linkKey } from '../../markdown/links';
import type { Page } from '../../markdown/page';
import { wikilinkTo } from '../../markdown/retarget';
import { splice } from '../../markdown/splice';
import type { Database } from '../../store/database';
import { linkNameOf, resolveLink } from '../../store/queries';
import { nameKey } from '../../text/names';
import type { Fault, Fix, Scope } from '../finding';

/** The cache knows only Markdown and sources, so it cannot say whether a link to any other file dangles. */
const ATTACHMENT =
  /\.(png|jpe?g|gif|webp|avif|svg|bmp|pdf|mp[34]|m4a|wav|ogg|webm|mov|canvas|base|excalidraw|csv|zip|docx?|xlsx?|pptx?|txt|html?|json|ya?ml)$/;

/** The one page whose name differs from the link's only in case, accents, punctuation or number. */
function meantBy(db: Database, link: string): string | undefined {
  const key = nameKey(baseName(link));
  const paths = db.column<string>(
    `SELECT DISTINCT d.path FROM names n JOIN documents d ON d.id = n.document WHERE n.key = ? OR n.link IN (?, ?, ?)`,
    key,
    key,
    key.replaceAll(' ', '-'),
    baseName(link),
  );
  return paths.length === 1 ? paths[0] : undefined;
}

function fixOf(db: Database, path: string, link: string, meant: string | undefined): Fix {
  const mended = (page: Page, found: Link): string => {
    const words = found.label ?? found.target;
    if (!meant) return words;
    if (found.style === 'wiki') return wikilinkTo(page, found, linkNameOf(db, meant, path));
    return `${found.embed ? '!' : ''}[${words}](${encodePath(relativePath(directoryOf(path), meant))})`;
  };
  return {
    label: meant ? `Link to ${stemOf(meant)}` : 'Keep the words, drop the link',
    async apply(workspace) {
      const page = await workspace.page(path);
      const links = page.links.filter(({ target }) => linkKey(target) === link);
      const splices = links.map((found) => ({ ...found, insert: mended(page, found) }));
      await workspace.setText(path, splice(page.text, splices));
    },
  };
}

export function danglingLinks({ wiki: { db }, page, within }: Scope): Fault[] {
  const unnamed = db.all<{ page: string; link: string }>(
    `SELECT d.path AS page, l.link FROM documents d JOIN links l ON l.document = d.id
     WHERE ${within} AND NOT EXISTS (SELECT 1 FROM names n WHERE n.link = l.link)`,
    page,
  );
  return [...groupBy(unnamed, ({ link }) => link)].flatMap(([link, uses]) => {
    if (ATTACHMENT.test(link) || /^(wiki\/)?(index|overview|log)$/.test(link)) return [];
    const meant = meantBy(db, link);
    return uses
      .filter((use) => !link.includes('/') || !resolveLink(db, link, use.page))
      .map((use): Fault => ({
        rule: 'dangling-link',
        page: use.page,
        subject: link,
        target: link,
        cause: `No page is called “${link}”`,
        message: `It links to “${link}”, and no page has that name.`,
        fix: fixOf(db, use.page, link, meant),
      }));
  });
}
