import { brokenLabels } from '../markdown/flaws';
import type { Page } from '../markdown/page';
import type { Database } from '../store/database';
import type { WikiEvent } from '../store/events';
import { findCredentials } from '../text/secrets';
import { isAstray } from '../trust/describe';

/** Lints a page before it is committed, for the errors that keep a draft from becoming active. */
export function isFaulty(db: Database, page: Page, pending: WikiEvent[]): boolean {
  const checked = new Set(pending.flatMap((event) => (event.type === 'written' ? event.claim : [])));
  const fails = ({ id, text, markdown, isBlock, citations }: Page['claims'][number]): boolean =>
    !checked.has(id) && isAstray(db, { id, page: page.path, text, wording: markdown, isBlock, evidence: citations });
  return brokenLabels(page).length > 0 || findCredentials(page.text).length > 0 || page.claims.some(fails);
}
