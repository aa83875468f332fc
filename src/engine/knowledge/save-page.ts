import { diff3Merge } from 'node-diff3';
import { mergeTexts, piecesOf } from '../changes/merge';
import { IbidError } from '../errors';
import { readExactText } from '../folder/folder';
import { stemOf } from '../folder/paths';
import type { Wiki } from '../wiki';
import { editablePath } from './page-files';

export interface Draft {
  path: string;
  text: string;
  /** The file's text when this edit began. Without it, the draft replaces whatever is there. */
  base?: string;
  /** Earlier saves of the same sitting, which are undone with this one. */
  continues: string[];
}

/** Two texts that hold both sides' edits, and differ only where those overlap. */
export function bothMerges(base: string, draft: string, file: string): { mine: string; theirs: string } {
  const regions = diff3Merge(piecesOf(draft), piecesOf(base), piecesOf(file));
  const preferring = (side: 'a' | 'b'): string => regions.flatMap(({ ok, conflict }) => ok ?? conflict![side]).join('');
  return { mine: preferring('a'), theirs: preferring('b') };
}

/** Returns the file's text afterwards, which holds any edit made outside since `base`. No difference is no change. */
export async function savePage(wiki: Wiki, draft: Draft, actor: string): Promise<{ text: string; change?: string }> {
  const path = editablePath(wiki, draft.path);
  const mergedWith = (current: string | null): string => {
    // A file that has gone is written again: the draft may be the only copy.
    const merged = current === null ? draft.text : mergeTexts(draft.base ?? current, draft.text, current);
    if (typeof merged !== 'string')
      throw new IbidError('edit_conflict', `${path} was edited in the same place meanwhile.`);
    return merged;
  };
  const current = await readExactText(wiki.folder, path);
  if (current !== null && mergedWith(current) === current) return { text: current };
  let text = '';
  const header = { reason: `Edit ${stemOf(path)}`, actor, completes: draft.continues };
  const change = await wiki.writer.change(header, async (workspace) => {
    text = mergedWith(await workspace.text(path));
    await workspace.setText(path, text);
  });
  return { text, change };
}
