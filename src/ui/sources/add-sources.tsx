import ClipboardPaste from 'lucide-solid/icons/clipboard-paste';
import FolderUp from 'lucide-solid/icons/folder-up';
import Link from 'lucide-solid/icons/link';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, type JSX, onCleanup, Show } from 'solid-js';
import { attempt } from '../state/toasts';
import { addLinks, pasteText } from './add-dialogs';
import { addSources } from './adding';
import { droppedItems, pickedItems } from './dropped';
import './sources.css';

let picker: HTMLInputElement | undefined;

export function pick(kind: 'files' | 'folder'): void {
  picker!.webkitdirectory = kind === 'folder';
  picker!.click();
}

export function AddFilesButton(): JSX.Element {
  return (
    <button class="primary" onClick={() => pick('files')}>
      <Plus /> Add documents
    </button>
  );
}

export function AddFolderButton(): JSX.Element {
  return (
    <button onClick={() => pick('folder')}>
      <FolderUp /> Add a folder
    </button>
  );
}

export function AddLinkButton(): JSX.Element {
  return (
    <button onClick={addLinks}>
      <Link /> Add links
    </button>
  );
}

export function PasteButton(): JSX.Element {
  return (
    <button onClick={pasteText}>
      <ClipboardPaste /> Paste text
    </button>
  );
}

/** The ways in that belong to the whole window: dropping anywhere, and the file picker. */
export function SourceIntake(): JSX.Element {
  const [isOver, setOver] = createSignal(false);
  const listening = new AbortController();
  const { signal } = listening;
  onCleanup(() => listening.abort());
  let isOwnDrag = false;
  window.addEventListener('dragstart', () => (isOwnDrag = true), { signal });
  window.addEventListener('dragend', () => (isOwnDrag = false), { signal });
  const onDrag = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      const types = event.dataTransfer?.types ?? [];
      const isField = (event.target as Element).closest?.('input, textarea, [contenteditable]');
      if (isOwnDrag || !(types.includes('Files') || (types.includes('text/uri-list') && !isField))) return;
      event.preventDefault();
      handle(event);
    };
    window.addEventListener(type, listener, { signal });
  };
  // A drop just as the pointer meets a new element goes by the answer to dragenter.
  for (const type of ['dragenter', 'dragover'] as const) onDrag(type, () => setOver(true));
  onDrag('dragleave', (event) => event.relatedTarget ?? setOver(false));
  onDrag('drop', (event) => {
    setOver(false);
    attempt(async () => addSources(await droppedItems(event.dataTransfer!)));
  });

  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    attempt(() => addSources(pickedItems([...input.files!])));
    input.value = '';
  };
  return (
    <>
      <input ref={(input) => (picker = input)} type="file" multiple hidden onChange={onPicked} />
      <Show when={isOver()}>
        <div class="drop-veil">Drop to add to the wiki</div>
      </Show>
    </>
  );
}
