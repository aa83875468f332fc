import { IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { checkedPath, isMarkdown } from '../folder/paths';

/** The text of a page or note that a caller names by its path, for reading. */
export async function readNote(folder: Folder, path: string): Promise<string> {
  const file = isMarkdown(path) ? await folder.read(checkedPath(path)) : undefined;
  if (!file) throw new IbidError('not_found', `There is no page at ${path}.`);
  return file.text();
}
