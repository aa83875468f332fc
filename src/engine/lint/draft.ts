import { brokenLabels } from '../markdown/flaws';
import type { Page } from '../markdown/page';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import type { WikiEvent } from '../store/events';
import { findCredentials } from '../text/secrets';
import { namesAround } from '../trust/describe';
import { faultsOf } from '../trust/revise';

/** Lints a page before it is committed, for the errors that keep a draft from becoming active. */
export function isFaulty(db: Database, page: Page, pending: WikiEvent[]): boolean {
  const checked = new Set(pending.flatMap((event) => (event.type === 'written' ? event.claim : [])));
  const isAstray = ({ id, text, markdown, isBlock, citations }: Page['claims'][number]): boolean =>
    !isBlock &&
    !checked.has(id) &&
    !writingOf(db, id, wordingOf(markdown)) &&
    faultsOf(text, citations, namesAround(db, { id, page: page.path, evidence: citations })).length > 0;
  return brokenLabels(page).length > 0 || findCredentials(page.text).length > 0 || page.claims.some(isAstray);
}
