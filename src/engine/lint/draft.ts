import { brokenLabels } from '../markdown/flaws';
import type { Page } from '../markdown/page';
import type { Database } from '../store/database';
import { findCredentials } from '../text/secrets';
import { isAstray } from '../trust/describe';

/** Lints a page before it is committed, for the errors that keep a draft from becoming active. `checked` claims were just written. */
export function isFaulty(db: Database, page: Page, checked: Set<string>): boolean {
  const fails = ({ id, text, markdown, isBlock, citations }: Page['claims'][number]): boolean =>
    !checked.has(id) && isAstray(db, { id, page: page.path, text, wording: markdown, isBlock, evidence: citations });
  return brokenLabels(page).length > 0 || findCredentials(page.text).length > 0 || page.claims.some(fails);
}
