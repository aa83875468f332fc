import { EditorView } from '@codemirror/view';
import { useParams } from '@solidjs/router';
import Quote from 'lucide-solid/icons/quote';
import { createEffect, createMemo, createSignal, type JSX, onCleanup, onMount, Show } from 'solid-js';
import { stemOf } from '../../engine/folder/paths';
import { parsePage } from '../../engine/markdown/page';
import { Screen } from '../components/screen';
import { pageDraft } from '../state/drafts';
import { listen } from '../state/listen';
import { query } from '../state/query';
import { go, pathInRoute, routeOf } from '../state/routes';
import { onMended } from '../state/trouble';
import { announceChange } from '../state/undo';
import { beforeClosing } from '../state/wikis';
import { Autosave, type SaveState } from './autosave';
import { pendingCitation, setPendingCitation } from './citing';
import { markdownEditing } from './extensions';
import { citationInsertion } from './insert-citation';
import { SourcePane } from './source-pane';
import { offerDraft } from './unsaved';
import './editor.css';

const STATES = { saved: 'Saved', unsaved: 'Saving…', conflict: 'Waiting for your choice', failed: 'Not saved' };

function Editor(props: { path: string; file: string }): JSX.Element {
  const { path } = props;
  const [state, setState] = createSignal<SaveState>({ is: 'saved' });
  const [isCiting, setCiting] = createSignal(false);
  const autosave = new Autosave(path, props.file, setState);
  const page = parsePage(path, autosave.opening);
  const done = (): void => void autosave.flush().then(() => state().is === 'saved' && go(routeOf({ path })));
  const textEnd = page.blocks.findLast(({ kind }) => kind !== 'footnote')?.end ?? page.text.length;
  const view = new EditorView({
    doc: autosave.opening,
    selection: { anchor: Math.min(page.blocks[0]?.start ?? textEnd, textEnd) },
    extensions: [markdownEditing(done, () => void autosave.flush()), autosave.extension],
  });
  autosave.attach(view);
  onMount(() => view.focus());
  createEffect(() => autosave.onFileRead(props.file));
  let hasMounted = false;
  createEffect(() => {
    const evidence = pendingCitation();
    // Evidence that was waiting when the editor opened has no cursor to go by, and closes the page's text.
    const cursor = hasMounted ? view.state.selection.main.head : -1;
    hasMounted = true;
    if (!evidence) return;
    setPendingCitation(undefined);
    view.dispatch(citationInsertion(path, view.state.doc.toString(), cursor, evidence));
    view.focus();
  });
  listen('visibilitychange', () => void autosave.flush());
  onCleanup(onMended(() => void autosave.flush()));
  const forget = beforeClosing(() => autosave.flush());
  onCleanup(() => {
    const left = autosave.flush().then(() => {
      view.destroy();
      if (state().is !== 'saved') offerDraft(path);
      else if (autosave.changes.length > 0) announceChange('Your edits are saved.', autosave.changes.at(-1)!);
    });
    void left.finally(forget);
  });

  return (
    <div class="editing" classList={{ citing: isCiting() }}>
      <div class="row toolbar">
        <small role="status">{STATES[state().is]}</small>
        <button aria-pressed={isCiting()} onClick={() => setCiting(!isCiting())}>
          <Quote /> Cite a source
        </button>
        <button class="primary" onClick={done}>
          Done
        </button>
        <Show when={state().is === 'conflict'}>
          <p class="note warn" role="alert">
            The file changed outside Ibid, in a place that you also edited. Everything else is merged. Choose a version
            for each marked passage.
          </p>
        </Show>
        <Show when={state().is === 'failed'}>
          <p class="note bad row spread" role="alert">
            <span>{state().why} Your text is kept in this browser. Press Done to try again.</span>
            <button onClick={() => autosave.discard()}>Discard my edit</button>
          </p>
        </Show>
      </div>
      {view.dom}
      <Show when={isCiting()}>
        <SourcePane suggested={page.claims[0]?.citations[0]?.source} />
      </Show>
    </div>
  );
}

function EditPage(props: { path: string }): JSX.Element {
  const read = query('read_markdown', () => ({ path: props.path }));
  const named = query('resolve_link', () => ({ target: props.path }));
  // If the file goes while it is being edited, the editor stays, and its next save writes the file again.
  const file = createMemo<string | undefined>(
    (last) => read()?.text ?? last ?? (read.failure() && pageDraft(props.path).read()?.base),
  );
  return (
    <Screen
      title={named()?.found?.title ?? stemOf(props.path)}
      lede={`Editing ${props.path}`}
      failure={read.failure()}
      wide={file() !== undefined}
    >
      <Show when={file() !== undefined}>
        <Editor path={props.path} file={file()!} />
      </Show>
    </Screen>
  );
}

export default function EditScreen(): JSX.Element {
  const params = useParams();
  return (
    <Show when={pathInRoute(params.path)} keyed>
      {(path) => <EditPage path={path} />}
    </Show>
  );
}
