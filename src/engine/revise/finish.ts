/** Brings the pages that a change has edited into line with their claims. */
import type { ChangeHeader, Workspace } from '../changes/workspace';
import { unique } from '../collections';
import { directoryOf, baseName, stemOf } from '../folder/paths';
import { LAYOUT } from '../folder/layout';
import type { Claim, Page } from '../markdown/page';
import { lineRemovals, splice, wholeLines } from '../markdown/splice';
import { frameLinesOf, writingOf } from '../store/authorship';
import { parseConfig } from '../store/config';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { backlinks } from '../store/queries';
import type { Span } from '../text/sentences';
import { movePage } from '../trust/move-page';
import type { Wiki } from '../wiki';
import { PageRefresher } from './refresh-page';

const lineAt = (text: string, span: Span): string => {
  const { start, end } = wholeLines(text, span);
  return text.slice(start, end).trimEnd();
};

/** Removes Ibid's own headings that have nothing left under them. */
export async function dropEmptySections(db: Database, workspace: Workspace, path: string): Promise<void> {
  const frame = frameLinesOf(db, path);
  await workspace.editPage(path, ({ text, blocks }) => {
    const empty = blocks.filter((block, index) => {
      const next = blocks[index + 1];
      const isBare = !text.slice(block.end, next ? wholeLines(text, next).start : undefined).trim();
      return (
        block.kind === 'heading' &&
        isBare &&
        (!next || next.kind === 'footnote' || next.level === 2) &&
        frame.has(lineAt(text, block))
      );
    });
    return splice(text, lineRemovals(text, empty));
  });
}

/** Takes Ibid's links to deleted pages out of a page. A person's links are theirs to mend. */
function withoutLinksTo(db: Database, page: Page, deleted: string[]): string {
  const stems = new Set(deleted.map(stemOf));
  const frame = frameLinesOf(db, page.path);
  const dead = page.links.filter((link) => link.style === 'wiki' && stems.has(link.target));
  const inClaims = dead.filter((link) => {
    const claim = page.claims.find(({ start, end }) => start <= link.start && link.end <= end);
    return claim && writingOf(db, claim.id, wordingOf(claim.markdown));
  });
  const listed = dead.filter((link) => frame.has(lineAt(page.text, link)));
  return splice(page.text, [
    ...inClaims.map(({ start, end, label, target }) => ({ start, end, insert: label ?? target })),
    ...lineRemovals(page.text, listed),
  ]);
}

/** Ends every change to claims. `why` goes into the record of each status that it changes. */
export async function finishPages(wiki: Wiki, workspace: Workspace, why?: string): Promise<void> {
  const { db } = wiki;
  const config = parseConfig((await workspace.text(LAYOUT.config)) ?? '');
  const claims = new Map<string, Claim>();
  for (const path of workspace.pages)
    for (const claim of (await workspace.page(path)).claims) claims.set(claim.id, claim);
  const refresher = new PageRefresher(wiki, workspace, config, claims);
  const isCompile = workspace.events.some(({ type }) => type === 'compiled');

  for (const path of workspace.pages) {
    await refresher.arrange(path);
    await dropEmptySections(db, workspace, path);
    const frame = frameLinesOf(db, path);
    const page = await workspace.page(path);
    const isNew = isCompile && workspace.originalText(path) === null && directoryOf(path) === LAYOUT.pages;
    if (frame.size > 0 && page.text.split(/\r?\n/).every((line) => !line.trim() || frame.has(line))) {
      await workspace.setText(path, null);
    } else if (isNew && (config.staging === 'all' || (config.staging === 'doubtful' && refresher.isDoubtful(page)))) {
      const staged = `${LAYOUT.candidates}/${baseName(path)}`;
      await movePage(db, workspace, path, staged);
      await refresher.refresh(staged, why);
    } else await refresher.refresh(path, why);
  }

  const { deleted } = workspace;
  const linking = deleted.flatMap((path) => backlinks(db, path)).filter(({ kind }) => kind === 'page');
  for (const path of deleted.length > 0 ? unique([...linking.map((page) => page.path), ...workspace.pages]) : []) {
    const before = await workspace.text(path);
    await workspace.editPage(path, (page) => withoutLinksTo(db, page, deleted));
    if (before !== (await workspace.text(path))) await dropEmptySections(db, workspace, path);
  }
}

/** Commits what `build` does to pages, finished. */
export function revisePages(
  wiki: Wiki,
  header: ChangeHeader,
  build: (workspace: Workspace) => void | Promise<void>,
): Promise<string> {
  return wiki.writer.change(header, async (workspace) => {
    await build(workspace);
    await finishPages(wiki, workspace);
  });
}
