/** Creating, renaming and deleting a page, each as one change. */
import { retargetLinks, vacatePage } from '../changes/move-page';
import { freePagePath, isPathTaken } from '../changes/page-paths';
import type { Workspace } from '../changes/workspace';
import { unique } from '../collections';
import { IbidError } from '../errors';
import { isReserved, LAYOUT } from '../folder/layout';
import { checkedPath, directoryOf, extensionOf, isMarkdown, stemOf } from '../folder/paths';
import { safeFileName, slugOf } from '../folder/safe-names';
import { listOf, setFrontmatter } from '../markdown/frontmatter';
import { inert } from '../markdown/inert';
import type { Page } from '../markdown/page';
import { splice } from '../markdown/splice';
import { frameLinesOf } from '../store/authorship';
import { titleOf } from '../store/documents';
import { findSource } from '../store/sources';
import { today, type Wiki } from '../wiki';

/** The path of a Markdown file that may be written. Originals never are. */
export function editablePath({ db }: Wiki, given: string): string {
  const path = checkedPath(given);
  if (!isMarkdown(path)) throw new IbidError('invalid_path', `${path} is not a Markdown page.`);
  if (path.toLowerCase().startsWith(`${LAYOUT.sources}/`) || findSource(db, path))
    throw new IbidError('read_only', `${path} is a source, and Ibid never alters an original.`);
  return path;
}

/** A page whose frontmatter can be read, and so rewritten without loss. */
export async function editablePage(workspace: Workspace, path: string): Promise<Page> {
  const page = await workspace.page(path);
  if (page.frontmatter.error)
    throw new IbidError('bad_frontmatter', `Mend the frontmatter of ${path} first: ${page.frontmatter.error}`);
  return page;
}

async function assertMovable(workspace: Workspace, path: string): Promise<void> {
  if ((await workspace.text(path)) === null) throw new IbidError('not_found', `There is no page at ${path}.`);
  if (isReserved(path)) throw new IbidError('reserved', `${path} describes the wiki itself, so it keeps its place.`);
}

export async function createPage(
  wiki: Wiki,
  { title, type, text }: { title: string; type?: string; text: string },
  actor: string,
): Promise<{ path: string; change: string }> {
  let path = '';
  const change = await wiki.writer.change({ reason: `Create ${title}`, actor }, async (workspace) => {
    path = await freePagePath(wiki.db, workspace, `${LAYOUT.pages}/${slugOf(title)}.md`);
    await workspace.setText(
      path,
      setFrontmatter(text, { title, ...(type && { type }), created: today(wiki) }) + (text ? '' : '\n'),
    );
  });
  return { path, change };
}

/** The title goes where the page had it. A compiled page keeps the old one as an alias, so later sources still find it. */
function retitled(page: Page, title: string, path: string): string {
  const [old, { data }, heading] = [titleOf(page), page.frontmatter, page.blocks[0]];
  const hasHeading =
    heading?.level === 1 && titleOf({ ...page, frontmatter: { ...page.frontmatter, data: {} } }) === old;
  const text = hasHeading ? splice(page.text, [{ ...heading, insert: inert(title) }]) : page.text;
  const aliases = unique([...listOf(data.aliases), old]).filter((alias) => alias !== title);
  return setFrontmatter(text, {
    ...((data.title !== undefined || (!hasHeading && stemOf(path) !== title)) && { title }),
    ...(page.claims.length > 0 && old !== title && { aliases }),
  });
}

export async function renamePage(
  wiki: Wiki,
  given: string,
  title: string,
  actor: string,
): Promise<{ path: string; links: number; change: string }> {
  const { db } = wiki;
  const from = editablePath(wiki, given);
  const directory = directoryOf(from);
  // Pages under wiki/ are named by slug. Other notes are named by their title, less what a wikilink cannot hold.
  const stem = from.startsWith(`${LAYOUT.pages}/`) ? slugOf(title) : title.replace(/[#^[\]]/g, '');
  const wanted = (directory && `${directory}/`) + safeFileName(`${stem}.${extensionOf(from)}`);
  const path = wanted.toLowerCase() === from.toLowerCase() ? from : wanted;
  let links = 0;
  const change = await wiki.writer.change(
    { reason: `Rename ${stemOf(from)} to ${title}`, actor },
    async (workspace) => {
      await assertMovable(workspace, from);
      const old = await editablePage(workspace, from);
      if (path !== from && (await isPathTaken(db, workspace, path)))
        throw new IbidError(
          'name_taken',
          `${path} exists or is reserved. Choose another title, or merge the two pages.`,
        );
      links = await retargetLinks(db, workspace, { path: from, title: titleOf(old) }, { path, title });
      const text = retitled(await workspace.page(from), title, path);
      await workspace.setText(from, text);
      if (path !== from) await vacatePage(db, workspace, from, path);
      // A page that was wholly Ibid's stays so, and still goes when its last source does.
      const frame = frameLinesOf(db, from);
      const lines = ['title', 'aliases'].flatMap((key) => {
        const [before, after] = [old.text, text].map((whole) => new RegExp(`^${key}:.*`, 'm').exec(whole)?.[0]);
        return after && frame.size > 0 && (!before || frame.has(before)) ? after : [];
      });
      if (lines.length > 0) workspace.events.push({ type: 'framed', page: path, lines });
    },
  );
  return { path, links, change };
}

/** Links to the page stay as they are written, and lint lists them. */
export function deletePage(wiki: Wiki, given: string, actor: string): Promise<string> {
  const path = editablePath(wiki, given);
  return wiki.writer.change({ reason: `Delete ${stemOf(path)}`, actor }, async (workspace) => {
    await assertMovable(workspace, path);
    await vacatePage(wiki.db, workspace, path);
  });
}
