/** Generated text follows from the wiki's state, so it is written after a commit and is no part of it. */
import { hasCode } from '../errors';
import { type Folder, updateText } from '../folder/folder';
import { setGenerated } from '../markdown/generated';
import type { Database } from '../store/database';
import type { Indexer } from '../store/indexer';

/** What was last put in each file, and the file's stamp after that. */
const written = new WeakMap<Database, Map<string, { markdown: string; stamp: string | undefined }>>();

/** Puts `markdown` between a file's markers. A file that Ibid cannot edit safely is left alone, and holds up no commit. */
export async function regenerate(
  { folder, db, indexer }: { folder: Folder; db: Database; indexer: Indexer },
  path: string,
  markdown: string,
): Promise<void> {
  if (!written.has(db)) written.set(db, new Map());
  const stampNow = (): string | undefined => db.value('SELECT stamp FROM documents WHERE path = ?', path);
  const last = written.get(db)!.get(path);
  if (last?.markdown === markdown && last.stamp === stampNow()) return;
  const previous = db.getState<string>(path) ?? '';
  try {
    await updateText(folder, path, (current) => setGenerated(current, markdown, previous));
  } catch (error) {
    if (!hasCode(error, 'not_utf8', 'file_busy')) throw error;
    return;
  }
  if (markdown !== previous) db.setState(path, markdown);
  await indexer.refresh([path]);
  written.get(db)!.set(path, { markdown, stamp: stampNow() });
}
