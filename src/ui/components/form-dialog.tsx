import { createSignal, type JSX, type ParentProps, Show } from 'solid-js';
import { failureOf } from '../../engine/errors';
import { Dialog } from './dialog';
import { announceChange } from '../state/undo';

/** A dialog that saves one change. If that fails it stays open, with what was typed and the cause. */
export function FormDialog(
  props: ParentProps<{
    title: string;
    save: (fields: Record<string, string>) => Promise<{ change: string }>;
    onClose: () => void;
  }>,
): JSX.Element {
  const [problem, setProblem] = createSignal<string>();
  const [isSaving, setSaving] = createSignal(false);
  const submit = async (fields: Record<string, string>): Promise<void> => {
    setSaving(true);
    try {
      announceChange('Saved.', (await props.save(fields)).change);
      props.onClose();
    } catch (error) {
      setProblem(failureOf(error).message);
      setSaving(false);
    }
  };
  return (
    <Dialog title={props.title} onSubmit={(fields) => void submit(fields)} onCancel={props.onClose}>
      {props.children}
      <Show when={problem()}>
        <p class="note bad" role="alert">
          {problem()}
        </p>
      </Show>
      <div class="row actions">
        <button type="button" class="quiet" onClick={props.onClose}>
          Cancel
        </button>
        <button class="primary" disabled={isSaving()}>
          Save
        </button>
      </div>
    </Dialog>
  );
}
