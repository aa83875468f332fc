/** Brings the pages that a change has edited into line with their claims. */
import type { Workspace } from '../changes/workspace';
import { sum, unique } from '../collections';
import { stemOf } from '../folder/paths';
import { type Callout, dissolveCallouts } from '../markdown/callouts';
import { listOf, setFrontmatter } from '../markdown/frontmatter';
import { type Page, parsePage } from '../markdown/page';
import { lineRemovals, splice, wholeLines } from '../markdown/splice';
import { frameLinesOf, writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { liveEvents } from '../store/events';
import { backlinks } from '../store/queries';
import type { Span } from '../text/sentences';
import { confidenceOf, levelOf, weigher } from '../trust/confidence';
import { today, type Wiki } from '../wiki';

interface Pair {
  type: 'disputed' | 'superseded';
  claim: string;
  rival: string;
}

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

function refreshedFrontmatter(wiki: Wiki, page: Page, before: Page, live: Pair[]): string {
  const { data, end } = page.frontmatter;
  const frame = frameLinesOf(wiki.db, page.path);
  const isIbids = (key: string): boolean =>
    !before.text || frame.has(new RegExp(`^${key}:.*`, 'm').exec(page.text.slice(0, end))?.[0] ?? '');
  const sourcesOf = ({ claims }: Page): string[] =>
    unique(claims.flatMap(({ citations }) => citations.map(({ source }) => source)));
  const cited = sourcesOf(page);
  const dropped = sourcesOf(before).filter((source) => !cited.includes(source));
  const disputed = new Set(
    live.filter(({ type }) => type === 'disputed').flatMap(({ claim, rival }) => [claim, rival]),
  );
  const weigh = weigher(wiki.db);
  const confidence =
    sum(page.claims, ({ id, citations }) => confidenceOf(weigh(citations), disputed.has(id))) /
    (page.claims.length || 1);
  const isPlainList =
    data.sources === undefined ||
    (Array.isArray(data.sources) && data.sources.every((source) => typeof source === 'string'));
  return setFrontmatter(page.text, {
    ...(isIbids('status') && { status: disputed.size > 0 ? 'contradicted' : 'active' }),
    ...(isIbids('confidence') && { confidence: levelOf(confidence) }),
    updated: today(wiki),
    ...(isPlainList && {
      sources: unique([...listOf(data.sources).filter((source) => !dropped.includes(source)), ...cited]),
    }),
  });
}

export async function finishPages(wiki: Wiki, workspace: Workspace): Promise<void> {
  const { db } = wiki;
  const fresh = workspace.events.filter((event) => event.type === 'disputed' || event.type === 'superseded');
  const pairs: Pair[] = [...liveEvents(db, 'disputed'), ...liveEvents(db, 'superseded'), ...fresh];

  for (const path of workspace.pages) {
    const present = new Set((await workspace.page(path)).claims.map(({ id }) => id));
    const live = pairs.filter(({ claim, rival }) => present.has(claim) && present.has(rival));
    const isOver = ({ kind, claims }: Callout): boolean => {
      const concerns = (pair: Pair): boolean =>
        claims.some(({ id }) => id === pair.claim || (kind === 'dispute' && id === pair.rival));
      return claims.length < (kind === 'dispute' ? 2 : 1) || (pairs.some(concerns) && !live.some(concerns));
    };
    await workspace.editPage(path, (page) => dissolveCallouts(page, isOver));
    await dropEmptySections(db, workspace, path);
    const frame = frameLinesOf(db, path);
    const lines = (await workspace.text(path))?.split(/\r?\n/) ?? [];
    if (lines.every((line) => !line.trim() || frame.has(line))) await workspace.setText(path, null);
    else
      await workspace.editPage(path, (page) =>
        refreshedFrontmatter(wiki, page, parsePage(path, workspace.originalText(path) ?? ''), live),
      );
  }

  const { deleted } = workspace;
  const linking = deleted.flatMap((path) => backlinks(db, path)).filter(({ kind }) => kind === 'page');
  for (const path of deleted.length > 0 ? unique([...linking.map((page) => page.path), ...workspace.pages]) : []) {
    const before = await workspace.text(path);
    await workspace.editPage(path, (page) => withoutLinksTo(db, page, deleted));
    if (before !== (await workspace.text(path))) await dropEmptySections(db, workspace, path);
  }
}
