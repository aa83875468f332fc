import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { call } from '../state/engine';
import { query } from '../state/query';
import { editRouteOf } from '../state/routes';
import { FormDialog } from '../components/form-dialog';

export type DecisionRecord = ResultOf<'list_decisions'>['decisions'][number];
type Status = NonNullable<ArgumentsOf<'update_decision'>['status']>;

export const STATUSES: Status[] = ['proposed', 'accepted', 'deprecated', 'superseded'];
const SECTIONS = { context: 'Context', decision: 'Decision', consequences: 'Consequences' };

function ClaimPicker(props: {
  chosen: Map<string, string>;
  onChange: (chosen: Map<string, string>) => void;
}): JSX.Element {
  const [page, setPage] = createSignal('');
  const pages = query('list_entities', () => ({ limit: 2000 }));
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
      <label>
        Rests on claims from
        <select onChange={(event) => setPage(event.currentTarget.value)}>
          <option value="">Choose a page</option>
          <For each={pages()?.entities.filter((entity) => entity.page)}>
            {({ name, page: path }) => <option value={path}>{name}</option>}
          </For>
        </select>
      </label>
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
  onClose: () => void;
}): JSX.Element {
  const { record } = props;
  const grounds = new Map(record?.restsOn.flatMap(({ claim, text }) => (text ? [[claim, text] as const] : [])));
  const [chosen, setChosen] = createSignal(grounds);
  const save = ({
    title = '',
    status,
    supersedes,
    context,
    decision = '',
    consequences,
  }: Record<string, string>): Promise<{ change: string }> => {
    const fields = {
      status: status === record?.status ? undefined : (status as Status),
      supersedes: supersedes || undefined,
      claims: chosen() === grounds && grounds.size === (record?.restsOn.length ?? 0) ? undefined : [...chosen().keys()],
    };
    return record
      ? call('update_decision', { ...fields, path: record.path, title: title === record.title ? undefined : title })
      : call('record_decision', { ...fields, title, context, decision, consequences });
  };
  return (
    <FormDialog title={record ? 'Update the decision' : 'Record a decision'} save={save} onClose={props.onClose}>
      <label>
        Title <input name="title" dir="auto" required value={record?.title ?? ''} />
      </label>
      <Show when={!record} fallback={<a href={`#${editRouteOf(record!.path)}`}>Edit its text</a>}>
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
          <select name="status">
            <For each={[...new Set([record?.status ?? 'proposed', ...STATUSES])]}>
              {(status) => <option>{status}</option>}
            </For>
          </select>
        </label>
        <label>
          Supersedes
          <select name="supersedes">
            <option value="">{record?.supersedes.length ? 'No other' : 'Nothing'}</option>
            <For each={props.all.filter(({ path }) => path !== record?.path)}>
              {({ path, title }) => <option value={path}>{title}</option>}
            </For>
          </select>
        </label>
      </div>
      <ClaimPicker chosen={chosen()} onChange={setChosen} />
    </FormDialog>
  );
}
