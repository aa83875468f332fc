/** Merges one page into another, with no model call. Claims keep their ids, and so their history. */
import { retargetLinks, vacatePage } from '../changes/move-page';
import type { Workspace } from '../changes/workspace';
import { unique } from '../collections';
import { finishPages } from '../revise/finish';
import { recordEvidence } from '../changes/new-claims';
import { IbidError } from '../errors';
import { isReserved } from '../folder/layout';
import { directoryOf, stemOf } from '../folder/paths';
import { editablePage } from '../knowledge/page-files';
import { listOf, setFrontmatter } from '../markdown/frontmatter';
import { type Claim, type Page, parsePage } from '../markdown/page';
import { addEvidence, removeClaims, sectionAdditions, withCitations } from '../markdown/page-edits';
import { plainText } from '../markdown/plain';
import { lineRemovals, splice, wholeLines } from '../markdown/splice';
import { frameLinesOf, writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { titleOf, wordingOf } from '../store/documents';
import { findDocument } from '../store/queries';
import type { Wiki } from '../wiki';

/** Keys that describe the page that goes, or that are worked out afresh for the page that stays. */
const OWN_KEYS = new Set(['title', 'alias', 'aliases', 'tags', 'status', 'confidence', 'updated', 'sources']);

/** Where both pages have one sentence, Ibid's copy gives its evidence to the other. One with a history stays. */
async function foldRepeats(db: Database, workspace: Workspace, from: string, into: string): Promise<void> {
  const [leaving, staying] = [await workspace.page(from), await workspace.page(into)];
  const isPlain = ({ id, markdown, block }: Claim): boolean =>
    !block.quote &&
    !!writingOf(db, id, wordingOf(markdown)) &&
    !db.one(`SELECT 1 FROM live_events WHERE claim = ? AND type NOT IN ('written', 'cited', 'uncited')`, id);
  const repeats = leaving.claims.flatMap((claim) => {
    const twin = staying.claims.find(({ text, block }) => text === claim.text && !block.quote);
    return twin && isPlain(claim) ? { claim, twin } : [];
  });
  for (const { claim, twin } of repeats) {
    const held = (await workspace.page(into)).claims.find(({ id }) => id === twin.id)!.citations;
    const fresh = claim.citations.filter(
      ({ source, quote }) => !held.some((own) => own.source === source && own.quote === quote),
    );
    recordEvidence(workspace, 'uncited', claim.id, claim.citations);
    recordEvidence(workspace, 'cited', twin.id, fresh);
    await workspace.editPage(into, (page) => addEvidence(page, new Map([[twin.id, fresh]])));
  }
  await workspace.setText(
    from,
    removeClaims(
      leaving,
      repeats.map(({ claim }) => claim),
    ),
  );
}

/** The body without its title and citation lines, by second-level heading. Footnotes that would clash are renamed. */
function sectionsOf(from: Page, into: Page): { heading: string; markdown: string }[] {
  const title = from.blocks.slice(0, 1).filter(({ level }) => level === 1);
  let body = splice(from.text, lineRemovals(from.text, [...from.citations.values(), ...title]));
  for (const [marker, label] of body.matchAll(/^\[\^([^\]\s]+)\](?=:)/gm))
    if (into.text.includes(marker))
      body = body.replaceAll(marker, () => `[^${label}-${stemOf(from.path).replace(/\W/g, '')}]`);
  const { text, blocks, frontmatter } = parsePage(from.path, body);
  const headings = blocks.filter(
    (block) => block.level === 2 && !block.quote && text.startsWith('## ', wholeLines(text, block).start),
  );
  return [undefined, ...headings]
    .map((heading, index) => ({
      heading: heading ? plainText(text.slice(heading.start, heading.end)) : '',
      markdown: text
        .slice(
          heading ? wholeLines(text, heading).end : frontmatter.end,
          headings[index] && wholeLines(text, headings[index]).start,
        )
        .replaceAll('\r', '')
        .replace(/^\n+|\s+$/g, ''),
    }))
    .filter(({ markdown }) => markdown);
}

function mergedFrontmatter(from: Page, into: Page): Record<string, unknown> {
  const [theirs, ours] = [from.frontmatter.data, into.frontmatter.data];
  const names = [...listOf(ours.aliases ?? ours.alias), titleOf(from), ...listOf(theirs.aliases ?? theirs.alias)];
  const tags = unique([...listOf(ours.tags), ...listOf(theirs.tags)]);
  return {
    ...Object.fromEntries(Object.entries(theirs).filter(([key]) => !OWN_KEYS.has(key) && !(key in ours))),
    aliases: unique(names).filter((name) => name !== titleOf(into)),
    ...(tags.length > 0 && { tags }),
  };
}

function assertMergeable(from: Page, into: Page): void {
  if (from.path === into.path) throw new IbidError('invalid_arguments', 'A page cannot be merged into itself.');
  for (const { path, text } of [from, into]) {
    if (!text) throw new IbidError('not_found', `${path} is missing or empty.`);
    if (isReserved(path)) throw new IbidError('invalid_path', `${path} describes the wiki, and cannot be merged.`);
  }
  if (directoryOf(from.path) !== directoryOf(into.path) && from.links.some(({ style }) => style === 'markdown'))
    throw new IbidError('invalid_path', `${from.path} has relative links, which would break in another directory.`);
}

export function mergePages(wiki: Wiki, from: string, into: string, actor: string): Promise<string> {
  const { db } = wiki;
  const named = (path: string): { path: string; title: string } => ({
    path,
    title: findDocument(db, path)?.title ?? stemOf(path),
  });
  return wiki.writer.change(
    { reason: `Merge ${named(from).title} into ${named(into).title}`, actor },
    async (workspace) => {
      assertMergeable(await editablePage(workspace, from), await editablePage(workspace, into));
      await retargetLinks(db, workspace, named(from), named(into));
      await foldRepeats(db, workspace, from, into);
      const [leaving, staying] = [await workspace.page(from), await workspace.page(into)];
      const additions = sectionAdditions(staying, sectionsOf(leaving, staying));
      const text = withCitations(staying, additions, [...leaving.citations.values()]);
      await workspace.setText(into, setFrontmatter(text, mergedFrontmatter(leaving, staying)));
      await workspace.touch(into);
      workspace.events.push({ type: 'framed', page: into, lines: [...frameLinesOf(db, from)] });
      await vacatePage(db, workspace, from);
      await finishPages(wiki, workspace);
    },
  );
}
