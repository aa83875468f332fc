import { isReserved, LAYOUT } from '../folder/layout';
import { flawsOf } from '../markdown/flaws';
import type { Page } from '../markdown/page';
import type { Database } from './database';

/** For a page that has just been indexed. Notes outside `wiki/`, such as templates, are laid out as their author likes. */
export function indexFlaws(db: Database, page: Page): void {
  if (isReserved(page.path) || !(page.citations.size > 0 || page.path.startsWith(`${LAYOUT.pages}/`))) return;
  for (const { rule, subject } of flawsOf(page))
    db.run('INSERT INTO flaws SELECT id, ?, ? FROM documents WHERE path = ?', rule, subject, page.path);
}
