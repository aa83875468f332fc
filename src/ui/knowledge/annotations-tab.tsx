import Plus from 'lucide-solid/icons/plus';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { stemOf } from '../../engine/folder/paths';
import type { ResultOf } from '../../engine/operations/table';
import { truncate } from '../../engine/text/words';
import { call } from '../state/engine';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { FormDialog } from '../components/form-dialog';

type Note = ResultOf<'list_annotations'>['annotations'][number];

const itemsOf = (text: string, separator: string): string[] =>
  text.split(separator).flatMap((item) => item.trim() || []);

function AnnotationForm(props: { note?: Note; onClose: () => void }): JSX.Element {
  const { note } = props;
  const save = ({
    url = '',
    title,
    summary = '',
    tags = '',
    about = '',
  }: Record<string, string>): Promise<{ change: string }> =>
    call('annotate_url', {
      url,
      title: title?.trim() || undefined,
      summary,
      tags: itemsOf(tags, ','),
      pages: itemsOf(about, '\n'),
      replace: !!note,
    });
  return (
    <FormDialog title={note ? 'Edit the note' : 'Annotate a link'} save={save} onClose={props.onClose}>
      <label>
        Address <input name="url" type="url" required readOnly={!!note} value={note?.url ?? ''} />
      </label>
      <label>
        Summary <textarea name="summary" rows="3" dir="auto" required value={note?.summary ?? ''} />
      </label>
      <div class="fields">
        <label>
          Title <input name="title" dir="auto" placeholder="Optional" value={note?.title ?? ''} />
        </label>
        <label>
          Tags <input name="tags" placeholder="With commas between" value={note?.tags.join(', ') ?? ''} />
        </label>
      </div>
      <label>
        Concerns
        <textarea name="about" rows="2" value={note ? [...note.pages, ...note.entities].join('\n') : ''} />
        <small>A page's title, or a name such as src/billing.ts:charge, on each line.</small>
      </label>
    </FormDialog>
  );
}

export function AnnotationsTab(): JSX.Element {
  const found = query('list_annotations', () => ({}));
  const [editing, setEditing] = createSignal<{ note?: Note }>();
  return (
    <>
      <button class="primary" onClick={() => setEditing({})}>
        <Plus /> Annotate a link
      </button>
      <Show when={found()?.annotations.length === 0}>
        <p class="note">No links yet. A note on one comes along whenever its subject does.</p>
      </Show>
      <ul class="list knowledge">
        <For each={found()?.annotations}>
          {(note) => (
            <li>
              <div class="row spread">
                <a href={`#${routeOf(note)}`} dir="auto">
                  {note.title}
                </a>
                <For each={note.tags}>{(tag) => <span class="badge">{tag}</span>}</For>
                <button class="quiet" aria-label={`Edit ${note.title}`} onClick={() => setEditing({ note })}>
                  Edit
                </button>
              </div>
              <p dir="auto">{truncate(note.summary, 240)}</p>
              <p class="row">
                <a href={note.url} target="_blank" rel="noreferrer">
                  {truncate(note.url, 70)}
                </a>
                <For each={note.pages}>{(path) => <a href={`#${routeOf({ path })}`}>{stemOf(path)}</a>}</For>
                <For each={note.entities}>{(entity) => <code>{entity}</code>}</For>
              </p>
            </li>
          )}
        </For>
      </ul>
      <Show when={editing()} keyed>
        {({ note }) => <AnnotationForm note={note} onClose={() => setEditing(undefined)} />}
      </Show>
    </>
  );
}
