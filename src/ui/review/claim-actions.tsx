import { Dialog } from '../components/dialog';
import { openModal } from '../components/modals';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { announceChange, commit } from '../state/undo';

export function editClaim(id: string, wording: string): void {
  const save = async ({ text = '' }: Fields): Promise<void> =>
    announceChange('The claim is edited.', (await call('edit_claim', { id, text })).change);
  void openModal((close) => (
    <Dialog title="Edit the claim" action="Save" draft={`claim ${id}`} submit={save} close={close}>
      <label>
        Wording
        <textarea name="text" rows="4" required dir="auto" value={wording} />
        <small>It keeps its evidence, and becomes yours: Ibid checks it, and never rewrites it.</small>
      </label>
    </Dialog>
  ));
}

export function deleteClaim(id: string): void {
  commit('The claim is deleted. Compiles will leave it out.', () => call('delete_claim', { id }));
}
