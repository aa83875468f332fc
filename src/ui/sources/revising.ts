/** Removing and refreshing a source. Each shows what it would change first. */
import { baseName } from '../../engine/folder/paths';
import { plural } from '../../engine/text/words';
import { confirmEdits } from '../components/confirm-edits';
import { call } from '../state/engine';
import { toast } from '../state/toasts';
import { announceChange } from '../state/undo';
import { compileSources } from './adding';

/** Resolves to whether the source was removed. */
export async function removeSource(path: string, title: string = baseName(path)): Promise<boolean> {
  const { edits, claimsLost } = await call('preview_removal', { path });
  const message = `The wiki loses ${plural(claimsLost, 'claim')} that no other source supports. This can be undone.`;
  if (!(await confirmEdits(edits, { title: `Remove “${title}”?`, message, action: 'Remove' }))) return false;
  announceChange(`Removed “${title}” and its evidence.`, (await call('remove_source', { path })).change);
  return true;
}

export async function refreshSource(path: string): Promise<void> {
  const { source, changed, edits } = await call('refresh_source', { path });
  if (!changed) return toast({ message: 'The page has not changed.' });
  const message = 'The new snapshot is kept. Compile it to bring the wiki up to date.';
  if (await confirmEdits(edits, { title: 'The page has changed', message, action: 'Compile', cancel: 'Not now' }))
    await compileSources([source]);
}
