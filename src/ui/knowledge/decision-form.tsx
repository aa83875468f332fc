import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { choosePage } from '../components/choose';
import { Dialog } from '../components/dialog';
import { Select } from '../components/select';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { editRouteOf } from '../state/routes';
import { announceChange } from '../state/undo';

export type DecisionRecord = ResultOf<'list_decisions'>['decisions'][number];
type Status = NonNullable<ArgumentsOf<'update_decision'>['status']>;

export const STATUSES: Status[] = ['proposed', 'accepted', 'deprecated', 'superseded'];
const SECTIONS = { context: 'Context', decision: 'Decision', consequences: 'Consequences' };

function ClaimPicker(props: {
  chosen: Map<string, string>;
  onChange: (chosen: Map<string, string>) => void;
}): JSX.Element {
  const [page, setPage] = createSignal('');
  const choose = async (): Promise<unknown> =>
    setPage((await choosePage('Take claims from which page'))?.path ?? page());
  const claims = query('list_claims', () => (page() ? { page: page() } : undefined));
  const initial = new Map(props.chosen);
  const texts = (): Map<string, string> =>
    new Map([
      ...initial,
      ...props.chosen,
      ...(claims()?.claims ?? []).map(({ id, text }): [string, string] => [id, text]),
    ]);
  const toggle = (id: string): void => {
    const chosen = new Map(props.chosen);
    if (!chosen.delete(id)) chosen.set(id, texts().get(id)!);
    props.onChange(chosen);
  };
  return (
    <>
      <div class="row spread">
        <strong>Claims that it rests on</strong>
        <button type="button" onClick={choose}>
          Choose a page…
        </button>
      </div>
      <div class="claim-choices">
        <For each={[...texts().keys()]}>
          {(id) => (
            <label>
              <input type="checkbox" checked={props.chosen.has(id)} onChange={() => toggle(id)} /> {texts().get(id)}
            </label>
          )}
        </For>
      </div>
    </>
  );
}

/** Records a decision, or updates `record`. The text of a record is edited as a page, where its markup is kept. */
export function DecisionForm(props: {
  record?: DecisionRecord;
  all: DecisionRecord[];
  close: () => void;
}): JSX.Element {
  const { record } = props;
  const grounds = new Map(record?.restsOn.flatMap(({ claim, text }) => (text ? [[claim, text] as const] : [])));
  const [chosen, setChosen] = createSignal(grounds);
  const save = async ({
    title = '',
    status,
    supersedes,
    context,
    decision = '',
    consequences,
  }: Fields): Promise<void> => {
    const fields = {
      status: status === record?.status ? undefined : (status as Status),
      supersedes: supersedes || undefined,
      claims: chosen() === grounds && grounds.size === (record?.restsOn.length ?? 0) ? undefined : [...chosen().keys()],
    };
    const { change } = await (record
      ? call('update_decision', { ...fields, path: record.path, title: title === record.title ? undefined : title })
      : call('record_decision', { ...fields, title, context, decision, consequences }));
    announceChange('Saved.', change);
  };
  return (
    <Dialog
      title={record ? 'Update the decision' : 'Record a decision'}
      action="Save"
      draft={`decision ${record?.path ?? ''}`}
      submit={save}
      close={props.close}
    >
      <label>
        Title <input name="title" dir="auto" required value={record?.title ?? ''} />
      </label>
      <Show
        when={!record}
        fallback={
          <a href={`#${editRouteOf(record!.path)}`} onClick={() => props.close()}>
            Edit its text
          </a>
        }
      >
        <For each={Object.entries(SECTIONS)}>
          {([name, label]) => (
            <label>
              {label} <textarea name={name} rows="2" dir="auto" required={name === 'decision'} />
            </label>
          )}
        </For>
      </Show>
      <div class="fields">
        <label>
          Status
          <Select name="status" options={[record?.status ?? 'proposed', ...STATUSES]} />
        </label>
        <label>
          Supersedes
          <Select
            name="supersedes"
            none={record?.supersedes.length ? 'No other' : 'Nothing'}
            options={Object.fromEntries(
              props.all.flatMap(({ path, title }) => (path === record?.path ? [] : [[path, title]])),
            )}
          />
        </label>
      </div>
      <ClaimPicker chosen={chosen()} onChange={setChosen} />
    </Dialog>
  );
}
