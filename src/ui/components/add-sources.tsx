import ClipboardPaste from 'lucide-solid/icons/clipboard-paste';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, type JSX, onCleanup, Show } from 'solid-js';
import { addFiles, addSources } from '../state/adding';
import { attempt } from '../state/toasts';
import { Dialog } from './dialog';

let picker: HTMLInputElement | undefined;
const [isPasting, setPasting] = createSignal(false);

export function AddFilesButton(): JSX.Element {
  return (
    <button class="primary" onClick={() => picker?.click()}>
      <Plus /> Add documents
    </button>
  );
}

export function PasteButton(): JSX.Element {
  return (
    <button onClick={() => setPasting(true)}>
      <ClipboardPaste /> Paste text
    </button>
  );
}

function PasteDialog(): JSX.Element {
  const add = ({ title, text }: Record<string, string>): void => {
    setPasting(false);
    attempt(() => addSources([{ title, text }]));
  };
  return (
    <Dialog title="Paste text" onCancel={() => setPasting(false)} onSubmit={add}>
      <label>
        Title
        <input name="title" required pattern=".*\S.*" autocomplete="off" />
      </label>
      <label>
        Text
        <textarea name="text" rows="10" required dir="auto" />
      </label>
      <div class="row actions">
        <button type="button" class="quiet" onClick={() => setPasting(false)}>
          Cancel
        </button>
        <button class="primary">Add</button>
      </div>
    </Dialog>
  );
}

/** The ways in that belong to the whole window: dropping files anywhere, the file picker and the paste dialog. */
export function SourceIntake(): JSX.Element {
  const [isOver, setOver] = createSignal(false);
  const listening = new AbortController();
  onCleanup(() => listening.abort());
  const onDrag = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event);
    };
    window.addEventListener(type, listener, { signal: listening.signal });
  };
  onDrag('dragover', () => setOver(true));
  onDrag('dragleave', (event) => event.relatedTarget ?? setOver(false));
  onDrag('drop', (event) => {
    setOver(false);
    attempt(() => addFiles([...event.dataTransfer!.files]));
  });

  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    attempt(() => addFiles([...input.files!]));
    input.value = '';
  };
  return (
    <>
      <input ref={(input) => (picker = input)} type="file" multiple hidden onChange={onPicked} />
      <Show when={isOver()}>
        <div class="drop-veil">Drop to add to the wiki</div>
      </Show>
      <Show when={isPasting()}>
        <PasteDialog />
      </Show>
    </>
  );
}
