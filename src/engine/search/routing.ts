/** `ROUTING.md`: topic branches, each a `## Name` with a list of pages below it. */
import { append, countBy, groupBy, maxBy } from '../collections';
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { directoryOf, withoutExtension } from '../folder/paths';
import { blocksOf } from '../markdown/blocks';
import { setGenerated, withoutGenerated } from '../markdown/generated';
import { inert } from '../markdown/inert';
import { linkKey, linksIn, wikilink } from '../markdown/links';
import { plainText } from '../markdown/plain';
import type { Database } from '../store/database';
import { backlinks, inCodeOrder, IS_LISTED, onlyNamed, resolveLink } from '../store/queries';
import { followed, memoised } from '../store/revisions';

/** The documents of each branch, by its name. */
export type Branches = Map<string, number[]>;

/** A branch's name, and the key of a link that is listed under it. */
type Listing = [branch: string, link: string];

interface Routed {
  document: number;
  path: string;
  type: string | null;
  tags: string[];
  sortKey: string;
  line: string;
}

const OTHER = 'Other';

function listingsIn(text: string): Listing[] {
  let name: string | undefined;
  return blocksOf(text).flatMap((block): Listing[] => {
    const content = text.slice(block.start, block.end);
    if (block.kind === 'heading' && block.level! <= 2) name = block.level === 2 ? plainText(content) : undefined;
    return name && block.kind === 'item'
      ? [[name, linkKey(linksIn(LAYOUT.routing, text, block)[0]?.target ?? content)]]
      : [];
  });
}

function branchesOf(db: Database, listings: Listing[]): Branches {
  const sql = `SELECT json_group_array(${onlyNamed('value')}) FROM json_each(?)`;
  const named = db.array<number | null>(sql, JSON.stringify(listings.map(([, link]) => link)));
  const branches: Branches = new Map();
  for (const [at, [branch, link]] of listings.entries()) {
    const document = named[at] ?? resolveLink(db, link, LAYOUT.routing)?.id;
    if (document) append(branches, branch, document);
  }
  return branches;
}

/** The file is parsed again only when it has changed, and its links are resolved again when any document has. */
const lastRead = new WeakMap<
  Database,
  { stamp: string; listings: Listing[]; revision?: number; branches?: Branches }
>();

export async function readBranches(folder: Folder, db: Database): Promise<Branches> {
  const sql = `SELECT path, stamp FROM documents WHERE path IN (?1, 'wiki/' || ?1) ORDER BY path`;
  const file = db.one<{ path: string; stamp: string }>(sql, LAYOUT.routing);
  if (!file) return new Map();
  if (lastRead.get(db)?.stamp !== file.stamp)
    lastRead.set(db, { stamp: file.stamp, listings: listingsIn((await (await folder.read(file.path))?.text()) ?? '') });
  const [last, revision] = [lastRead.get(db)!, db.revisions.of('documents')];
  if (last.revision !== revision) Object.assign(last, { revision, branches: branchesOf(db, last.listings) });
  return last.branches!;
}

const routedPages = followed(
  (db, condition, value) =>
    db
      .array<[document: number, path: string, title: string, type: string | null, tags: string[]]>(
        `SELECT json_group_array(json_array(id, path, title, type,
           json((SELECT json_group_array(value) FROM facets WHERE document = d.id AND facet = 'tag'))))
         FROM documents d WHERE ${condition} AND ${IS_LISTED} AND NOT hidden`,
        value,
      )
      .map(([document, path, title, type, tags]): Routed => {
        const line = `- ${wikilink(withoutExtension(path).replace(/^wiki\//, ''), title)}`;
        return { document, path, type, tags, line, sortKey: `${title.toLowerCase()}\0${path}` };
      }),
  (a, b) => inCodeOrder(a.sortKey, b.sortKey),
);

/** Returns a function that picks a page's branch: the one that most of its links go to, or else its commonest tag. */
function branchPicker(db: Database, pages: readonly Routed[], own: Branches): (page: Routed) => string {
  const pathOf = (id: number): string => db.value('SELECT path FROM documents WHERE id = ?', id)!;
  const linkedBranches = new Map<number, string[]>();
  for (const [name, members] of own)
    for (const { id } of members.flatMap((member) => backlinks(db, pathOf(member)))) append(linkedBranches, id, name);
  const tagCounts = countBy(
    pages.flatMap(({ tags }) => tags),
    String,
  );
  const headingOf = memoised(
    (name: string) =>
      [...own.keys()].find((known) => known.toLowerCase() === name.toLowerCase()) ??
      name[0]!.toUpperCase() + name.slice(1),
  );
  return ({ document, path, type, tags }) => {
    const linked = linkedBranches.get(document);
    const favourite = linked && maxBy(countBy(linked, String), ([, count]) => count)![0];
    const tag = maxBy(tags, (each) => tagCounts.get(each)!);
    return headingOf(favourite ?? tag ?? (directoryOf(path).replace(/^wiki(\/|$)/, '') || type || OTHER));
  };
}

/** The generated part of the file: every page that its author has not placed in `current`. */
export function unplacedPages(db: Database, current: string): string {
  const own = branchesOf(db, listingsIn(withoutGenerated(current)));
  const placed = new Set([...own.values()].flat());
  const pages = routedPages(db);
  const unplaced = pages.filter(({ document }) => !placed.has(document));
  return [...groupBy(unplaced, branchPicker(db, pages, own))]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, members]) => `## ${inert(name)}\n\n${members.map(({ line }) => line).join('\n')}`)
    .join('\n\n');
}

/** The file with its generated part brought up to date. Its author's own lines stay. */
export function routingText(db: Database, current: string | null): { text: string | null; generated: string } {
  const generated = unplacedPages(db, current ?? '');
  return { text: setGenerated(current, generated, db.getState<string>(LAYOUT.routing) ?? ''), generated };
}
