/** Renaming and deleting pages. The links to a page follow it. */
import { unique } from '../collections';
import { directoryOf, relativePath, stemOf, withoutExtension } from '../folder/paths';
import { encodePath } from '../markdown/citations';
import { inert } from '../markdown/inert';
import type { Link } from '../markdown/links';
import { type Page, parsePage } from '../markdown/page';
import { type Splice, splice } from '../markdown/splice';
import { frameLinesOf } from '../store/authorship';
import type { Database } from '../store/database';
import { liveEvents } from '../store/events';
import type { Move } from '../store/history';
import { backlinks, resolveLink } from '../store/queries';
import type { Workspace } from './workspace';

declare module '../store/events' {
  interface EventFields {
    /** The page's file was removed on purpose: it was deleted, or it is now at `to`. */
    vacated: { page: string; to?: string };
  }
}

export interface Named {
  path: string;
  title: string;
}

export function rewritten(page: Page, link: Link, name: string, from: Named, to: Named): Splice {
  // A claim keeps its words, or it would no longer be the sentence that was checked.
  const isInClaim = page.claims.some(({ start, end }) => start <= link.start && link.end <= end);
  const shown = link.label ?? (isInClaim ? link.target : undefined);
  const label = !isInClaim && shown === inert(from.title) ? inert(to.title.replace(/[[\]|]/g, ' ')) : shown;
  const written = page.text.slice(link.start, link.end);
  const bang = link.embed ? '!' : '';
  const insert =
    link.style === 'wiki'
      ? `${bang}[[${name}${link.heading ? `#${link.heading}` : ''}${label ? `${written.includes('\\|') ? '\\|' : '|'}${label}` : ''}]]`
      : `${bang}[${label}](${encodePath(relativePath(directoryOf(page.path), to.path))}${link.heading ? `#${encodePath(link.heading)}` : ''})`;
  return { start: link.start, end: link.end, insert };
}

/** Edits lines in place. Those that were Ibid's stay Ibid's, and a person's stay theirs. */
async function editLines(db: Database, workspace: Workspace, path: string, text: string): Promise<void> {
  const [before, after] = [(await workspace.text(path)) ?? '', text].map((whole) => whole.split(/\r?\n/));
  const frame = frameLinesOf(db, path);
  const lines = after!.filter((line, index) => line !== before![index] && frame.has(before![index]!));
  if (lines.length > 0) workspace.events.push({ type: 'framed', page: path, lines });
  await workspace.setText(path, text);
}

/** Points every link to `from` at `to`, in each file that has one. Returns how many links there were. */
export async function retargetLinks(db: Database, workspace: Workspace, from: Named, to: Named): Promise<number> {
  let count = 0;
  for (const path of unique([from.path, ...backlinks(db, from.path).map((page) => page.path)])) {
    const page = await workspace.page(path);
    const namesake = resolveLink(db, stemOf(to.path), path)?.path;
    const name =
      !namesake || namesake === from.path || namesake === to.path ? stemOf(to.path) : withoutExtension(to.path);
    const links = page.links.filter(({ target }) => resolveLink(db, target, path)?.path === from.path);
    if (links.length === 0) continue;
    count += links.length;
    await editLines(
      db,
      workspace,
      path,
      splice(
        page.text,
        links.map((link) => rewritten(page, link, name, from, to)),
      ),
    );
  }
  return count;
}

/** Moves a page within its directory, or deletes it if there is no `to`. */
export async function vacatePage(db: Database, workspace: Workspace, page: string, to?: string): Promise<void> {
  if (to) {
    await workspace.setText(to, await workspace.text(page));
    const lines = [...frameLinesOf(db, page)];
    if (lines.length > 0) workspace.events.push({ type: 'framed', page: to, lines });
  }
  await workspace.setText(page, null);
  workspace.events.push({ type: 'vacated', page, to });
}

/** The pages that have been given another path after a change, oldest first. */
export function renamesSince(db: Database, change: string): Move[] {
  return liveEvents(db, 'vacated').flatMap((event) =>
    event.change > change && event.to ? { from: event.page, to: event.to } : [],
  );
}

/** An earlier text of the page at `path`, with its links as those renames would have left them. */
export function withLinksRenamed(path: string, text: string, renames: Move[]): string {
  return renames.reduce((earlier, { from, to }) => {
    const page = parsePage(path, earlier);
    const links = page.links.filter(({ target }) => [stemOf(from), withoutExtension(from)].includes(target));
    const [old, next] = [from, to].map((each) => ({ path: each, title: '' })) as [Named, Named];
    return splice(
      earlier,
      links.map((link) => rewritten(page, link, stemOf(to), old, next)),
    );
  }, text);
}
