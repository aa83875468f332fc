import { isReserved, LAYOUT } from '../folder/layout';
import { type Flaw, flawsOf, hasMergeConflict } from '../markdown/flaws';
import type { Page } from '../markdown/page';
import type { Database } from './database';

/** For a page that has just been indexed. Notes outside `wiki/`, such as templates, are laid out as their author likes. */
export function indexFlaws(db: Database, page: Page): void {
  const isArticle = !isReserved(page.path) && (page.citations.size > 0 || page.path.startsWith(`${LAYOUT.pages}/`));
  // Until a conflict is resolved, the page holds two texts, and its other flaws mean nothing.
  const flaws: Flaw[] = hasMergeConflict(page)
    ? [{ rule: 'merge-conflict', subject: '' }]
    : isArticle
      ? flawsOf(page)
      : [];
  for (const { rule, subject } of flaws)
    db.run('INSERT INTO flaws SELECT id, ?, ? FROM documents WHERE path = ?', rule, subject, page.path);
}
