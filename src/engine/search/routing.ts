/** `ROUTING.md`: topic branches, each a `## Name` with a list of pages below it. */
import { append, countBy, groupBy, maxBy } from '../collections';
import type { Folder } from '../folder/folder';
import { directoryOf, withoutExtension } from '../folder/paths';
import { blocksOf } from '../markdown/blocks';
import { setGenerated, withoutGenerated } from '../markdown/generated';
import { inert } from '../markdown/inert';
import { linksIn, wikilink } from '../markdown/links';
import { plainText } from '../markdown/plain';
import type { Database } from '../store/database';
import type { DocumentRow } from '../store/documents';
import { DOCUMENT_COLUMNS, resolveLink } from '../store/queries';
import { derived } from '../store/revisions';

export const ROUTING = 'ROUTING.md';

/** The documents of each branch, by its name. */
export type Branches = Map<string, number[]>;

const OTHER = 'Other';

function parseBranches(db: Database, text: string): Branches {
  const branches: Branches = new Map();
  let name: string | undefined;
  for (const block of blocksOf(text)) {
    const content = text.slice(block.start, block.end);
    if (block.kind === 'heading' && block.level! <= 2) name = block.level === 2 ? plainText(content) : undefined;
    const target = name && block.kind === 'item' && (linksIn(ROUTING, text, block)[0]?.target ?? content);
    const document = target && resolveLink(db, target, ROUTING);
    if (document) append(branches, name!, document.id);
  }
  return branches;
}

/** Holds the branches once they have been read. */
const lastRead = derived(['documents'], (): { branches?: Branches } => ({}));

export async function readBranches(folder: Folder, db: Database): Promise<Branches> {
  const path = db.value<string>(`SELECT path FROM documents WHERE path IN (?1, 'wiki/' || ?1) ORDER BY path`, ROUTING);
  if (!path) return new Map();
  return (lastRead(db).branches ??= parseBranches(db, (await (await folder.read(path))?.text()) ?? ''));
}

/** Returns a function that picks a page's branch: the one that most of its links go to, or else its commonest tag. */
function branchPicker(db: Database, own: Branches): (page: DocumentRow) => string {
  const branchOf = new Map([...own].flatMap(([name, members]) => members.map((id) => [id, name] as const)));
  const tags = db.all<{ document: number; value: string }>(`SELECT document, value FROM facets WHERE facet = 'tag'`);
  const tagCounts = countBy(tags, ({ value }) => value);
  const tagsOf = groupBy(tags, ({ document }) => document);
  return ({ id, path, type }) => {
    const links = own.size > 0 ? db.column<string>('SELECT link FROM links WHERE document = ?', id) : [];
    const linked = links.flatMap((link) => branchOf.get(resolveLink(db, link, path)?.id ?? 0) ?? []);
    const [favourite] = maxBy(countBy(linked, String), ([, count]) => count) ?? [];
    const tag = maxBy(tagsOf.get(id) ?? [], ({ value }) => tagCounts.get(value)!)?.value;
    const name = favourite ?? tag ?? (directoryOf(path).replace(/^wiki(\/|$)/, '') || type || OTHER);
    return (
      [...own.keys()].find((known) => known.toLowerCase() === name.toLowerCase()) ??
      name[0]!.toUpperCase() + name.slice(1)
    );
  };
}

/** The file with every page that its author has not placed, listed between markers. Their own lines stay. */
export function routingText(db: Database, current: string | null): { text: string | null; generated: string } {
  const own = parseBranches(db, withoutGenerated(current ?? ''));
  const placed = new Set([...own.values()].flat());
  const pages = db.all<DocumentRow>(
    `SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE kind != 'source' AND NOT is_reserved AND NOT hidden
     ORDER BY title COLLATE NOCASE, path`,
  );
  const entry = ({ path, title }: DocumentRow): string =>
    `- ${wikilink(withoutExtension(path).replace(/^wiki\//, ''), title)}`;
  const generated = [
    ...groupBy(
      pages.filter(({ id }) => !placed.has(id)),
      branchPicker(db, own),
    ),
  ]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, members]) => `## ${inert(name)}\n\n${members.map(entry).join('\n')}`)
    .join('\n\n');
  return { text: setGenerated(current, generated, db.getState<string>(ROUTING) ?? ''), generated };
}
