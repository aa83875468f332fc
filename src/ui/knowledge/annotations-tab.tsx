import Plus from 'lucide-solid/icons/plus';
import { For, type JSX, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import { truncate } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { itemsOf } from '../components/form';
import { openModal } from '../components/modals';
import { PageLink } from '../components/page-link';
import { PagedList } from '../components/paged-list';
import { Pending } from '../components/problem';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';
import { announceChange } from '../state/undo';

type Note = ResultOf<'list_annotations'>['annotations'][number];

function AnnotationDialog(props: { note?: Note; close: () => void }): JSX.Element {
  const { note } = props;
  const save = async ({ url = '', title, summary = '', tags, about }: Fields): Promise<void> => {
    const given = { url, title: title?.trim() || undefined, summary, tags: itemsOf(tags), pages: itemsOf(about, '\n') };
    announceChange('Saved.', (await call('annotate_url', { ...given, replace: !!note })).change);
  };
  return (
    <Dialog
      title={note ? 'Edit the note' : 'Annotate a link'}
      action="Save"
      draft={`annotation ${note?.path ?? ''}`}
      submit={save}
      close={props.close}
    >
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
    </Dialog>
  );
}

export function AnnotationsTab(): JSX.Element {
  const found = query('list_annotations', () => ({}));
  const edit = (note?: Note): void => void openModal((close) => <AnnotationDialog note={note} close={close} />);
  return (
    <>
      <button class="primary" onClick={() => edit()}>
        <Plus /> Annotate a link
      </button>
      <Show when={found()?.annotations.length === 0}>
        <p class="note">No links yet. A note on one comes along whenever its subject does.</p>
      </Show>
      <Pending of={found} />
      <PagedList class="list knowledge" each={found()?.annotations}>
        {(note) => (
          <li>
            <div class="row spread">
              <a href={hrefOf(note)} dir="auto">
                {note.title}
              </a>
              <For each={note.tags}>{(tag) => <span class="badge">{tag}</span>}</For>
              <button class="quiet" aria-label={`Edit ${note.title}`} onClick={() => edit(note)}>
                Edit
              </button>
            </div>
            <p dir="auto">{truncate(note.summary, 240)}</p>
            <p class="row">
              <a href={note.url} target="_blank" rel="noreferrer">
                {truncate(note.url, 70)}
              </a>
              <For each={note.pages}>{(path) => <PageLink page={path} />}</For>
              <For each={note.entities}>{(entity) => <code>{entity}</code>}</For>
            </p>
          </li>
        )}
      </PagedList>
    </>
  );
}
