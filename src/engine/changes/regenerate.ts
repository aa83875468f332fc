/** Generated text follows from the wiki's state, so it is written after a commit and is no part of it. */
import { hasCode } from '../errors';
import { type Folder, updateText } from '../folder/folder';
import { setGenerated } from '../markdown/generated';
import type { Database } from '../store/database';
import { stampOf } from '../store/file-updates';
import type { Indexer } from '../store/indexer';

/** The last text tells typed lines from Ibid's. Without it, an outdated line may be kept along with the typed ones. */
const LONGEST_STORED = 200_000;

/** What was last put in each file, and the file's stamp after that. */
const written = new WeakMap<Database, Map<string, { markdown: string; stamp: string | undefined }>>();

/** Puts `markdown` between a file's markers. A file that Ibid cannot edit safely is left alone, and holds up no commit. */
export async function regenerate(
  { folder, db, indexer }: { folder: Folder; db: Database; indexer: Indexer },
  path: string,
  markdown: string,
): Promise<void> {
  if (!written.has(db)) written.set(db, new Map());
  const stampNow = (): Promise<string | undefined> => folder.read(path).then((file) => file && stampOf(file));
  const last = written.get(db)!.get(path);
  if (last?.markdown === markdown && last.stamp === (await stampNow())) return;
  const previous = db.getState<string>(path) ?? last?.markdown ?? '';
  try {
    await updateText(folder, path, (current) => setGenerated(current, markdown, previous));
  } catch (error) {
    if (!hasCode(error, 'not_utf8', 'file_busy')) throw error;
    return;
  }
  if (markdown !== previous) db.setState(path, markdown.length > LONGEST_STORED ? undefined : markdown);
  await indexer.refresh([path]);
  written.get(db)!.set(path, { markdown, stamp: await stampNow() });
}
