import type { Database } from '../store/database';
import { findPage } from '../store/page-argument';

/** The page that words such as "the Kestrel Dam page" name. */
export function pageCalled(db: Database, words: string): string | undefined {
  const bare = words.replace(/^(?:the )?page |[“”"]|\[\[|\]\]| page$/gi, '');
  const find = (name: string): string | undefined => findPage(db, name, 'editable');
  return find(words) ?? find(bare) ?? find(bare.replace(/^the /i, ''));
}
