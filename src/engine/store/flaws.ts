import { isReserved, LAYOUT } from '../folder/layout';
import { type Flaw, flawsOf, hasMergeConflict } from '../markdown/flaws';
import type { Page } from '../markdown/page';

/** What lint can tell from one file. Notes outside `wiki/`, such as templates, are laid out as their author likes. */
export function flawsToReport(page: Page): Flaw[] {
  // Until a conflict is resolved, the page holds two texts, and its other flaws mean nothing.
  if (hasMergeConflict(page)) return [{ rule: 'merge-conflict', subject: '' }];
  const isArticle = !isReserved(page.path) && (page.citations.size > 0 || page.path.startsWith(`${LAYOUT.pages}/`));
  return isArticle ? flawsOf(page) : [];
}
