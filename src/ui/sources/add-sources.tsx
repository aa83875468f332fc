import ClipboardPaste from 'lucide-solid/icons/clipboard-paste';
import FolderUp from 'lucide-solid/icons/folder-up';
import Link from 'lucide-solid/icons/link';
import Plus from 'lucide-solid/icons/plus';
import { createSignal, type JSX, lazy, Match, onCleanup, type ParentProps, Show, Switch } from 'solid-js';
import { addressesIn, droppedItems, pickedItems } from './dropped';
import { addSources, consents } from '../state/adding';
import { attempt } from '../state/toasts';
import { Dialog } from '../components/dialog';
import './sources.css';

const ConsentDialog = lazy(() => import('./consent-dialog'));

let picker: HTMLInputElement | undefined;
const [dialog, openDialog] = createSignal<'paste' | 'link'>();

export { openDialog };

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
    <button onClick={() => openDialog('link')}>
      <Link /> Add links
    </button>
  );
}

export function PasteButton(): JSX.Element {
  return (
    <button onClick={() => openDialog('paste')}>
      <ClipboardPaste /> Paste text
    </button>
  );
}

function AddDialog(
  props: ParentProps<{ title: string; add: (fields: Record<string, string>) => Promise<void> }>,
): JSX.Element {
  const submit = (fields: Record<string, string>): void => {
    attempt(() => props.add(fields));
    openDialog(undefined);
  };
  return (
    <Dialog title={props.title} onCancel={() => openDialog(undefined)} onSubmit={submit}>
      {props.children}
      <div class="row actions">
        <button type="button" class="quiet" onClick={() => openDialog(undefined)}>
          Cancel
        </button>
        <button class="primary">Add</button>
      </div>
    </Dialog>
  );
}

/** The ways in that belong to the whole window: dropping anywhere, the file picker and the dialogs. */
export function SourceIntake(): JSX.Element {
  const [isOver, setOver] = createSignal(false);
  const listening = new AbortController();
  const { signal } = listening;
  onCleanup(() => listening.abort());
  let isOwnDrag = false;
  window.addEventListener('dragstart', () => (isOwnDrag = true), { signal });
  window.addEventListener('dragend', () => (isOwnDrag = false), { signal });
  const onDrag = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      const types = event.dataTransfer?.types ?? [];
      const isField = (event.target as Element).closest?.('input, textarea, [contenteditable]');
      if (isOwnDrag || !(types.includes('Files') || (types.includes('text/uri-list') && !isField))) return;
      event.preventDefault();
      handle(event);
    };
    window.addEventListener(type, listener, { signal });
  };
  onDrag('dragover', () => setOver(true));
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
      <Show when={consents()[0]} keyed>
        {(consent) => <ConsentDialog consent={consent} />}
      </Show>
      <Switch>
        <Match when={dialog() === 'paste'}>
          <AddDialog title="Paste text" add={({ title, text }) => addSources([{ title, text }])}>
            <label>
              Title
              <input name="title" required pattern=".*\S.*" autocomplete="off" />
            </label>
            <label>
              Text
              <textarea name="text" rows="10" required dir="auto" />
            </label>
          </AddDialog>
        </Match>
        <Match when={dialog() === 'link'}>
          <AddDialog
            title="Add links"
            add={({ links = '', preview }) => addSources(addressesIn(links), { preview: !!preview })}
          >
            <label>
              Addresses or DOIs, one a line
              <textarea name="links" rows="6" required spellcheck={false} autocapitalize="off" />
            </label>
            <label class="choice">
              <input type="checkbox" name="preview" /> Show me the text before compiling
            </label>
            <p class="muted">
              Wikipedia, arXiv, GitHub and DOIs can be read from here. Many other sites forbid it: for those, use the{' '}
              <a href="#/web" onClick={() => openDialog(undefined)}>
                bookmarklet
              </a>
              .
            </p>
          </AddDialog>
        </Match>
      </Switch>
    </>
  );
}
