import type { Edit } from '../../engine/store/history';
import { Dialog } from './dialog';
import { DiffView } from './diff-view';
import { openModal } from './modals';

/** Shows what some edits would do, and resolves to whether the user chose to go on. */
export async function confirmEdits(
  edits: Edit[],
  { title, message, action, cancel }: { title: string; message: string; action: string; cancel?: string },
): Promise<boolean> {
  const answer = await openModal<true>((close) => (
    <Dialog title={title} action={action} cancel={cancel} submit={() => close(true)} close={close}>
      <p>{message}</p>
      <DiffView edits={edits} />
    </Dialog>
  ));
  return answer ?? false;
}
