import type { Workspace } from '../changes/workspace';
import { unique } from '../collections';
import { LAYOUT } from '../folder/layout';
import { listOf } from '../markdown/frontmatter';
import type { Page } from '../markdown/page';
import { type Splice, splice } from '../markdown/splice';
import { queryTerms, rank } from '../search/terms';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { titleOf, wordingOf } from '../store/documents';
import { Linker } from './linker';

/** For each name, so that a common one does not rewrite the whole wiki. */
const MAX_CLAIMS = 12;

function linksIn(db: Database, page: Page, linker: Linker): Splice[] {
  const linked = new Set([page.path, ...page.links.map(({ target }) => `${LAYOUT.pages}/${target}.md`)]);
  return page.claims
    .filter(({ id, markdown, isBlock }) => !isBlock && writingOf(db, id, wordingOf(markdown)))
    .flatMap(({ markdown, start }) => {
      const unlinkedWords = markdown.replace(/\[\[.*?\]\]/g, (link) => '|'.repeat(link.length));
      return linker
        .linksFor(unlinkedWords, linked)
        .map((link) => ({ ...link, start: start + link.start, end: start + link.end }));
    });
}

/** Where Ibid's older claims name a page that this change makes, the name becomes a link. */
export async function linkToNewPages(db: Database, workspace: Workspace): Promise<void> {
  const linker = new Linker();
  const rows: number[] = [];
  const made = workspace.pages.filter(
    (path) => workspace.originalText(path) === null && !path.startsWith(LAYOUT.candidates),
  );
  for (const path of made) {
    const page = await workspace.page(path);
    for (const name of [titleOf(page), ...listOf(page.frontmatter.data.aliases)]) {
      linker.add(name, path);
      rows.push(...rank(db, 'claim', queryTerms(name), MAX_CLAIMS).map(({ row }) => row));
    }
  }
  const naming = db.all<{ path: string; text: string }>(
    'SELECT d.path, c.text FROM claims c JOIN documents d ON d.id = c.document WHERE c.row IN (SELECT value FROM json_each(?))',
    JSON.stringify(rows),
  );
  for (const path of unique(
    naming.filter(({ text }) => linker.linksFor(text, new Set()).length > 0).map((claim) => claim.path),
  )) {
    await workspace.editPage(path, (page) => splice(page.text, linksIn(db, page, linker)));
  }
}
