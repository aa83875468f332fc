import { useParams, useSearchParams } from '@solidjs/router';
import { createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import { plural } from '../../engine/text/words';
import type { AuditView } from '../../engine/trust/audit-views';
import { DiffView } from '../components/diff-view';
import { ShowMore } from '../components/paged-list';
import { Pending } from '../components/problem';
import { Screen } from '../components/screen';
import { Tabs } from '../components/tabs';
import { call } from '../state/engine';
import { byline, factLine } from '../state/format';
import { query } from '../state/query';
import { commit } from '../state/undo';
import { AuditTable } from './audit-table';
import { Entry } from './entry';
import { Versions } from './versions';
import './history.css';

const VIEWS: Record<AuditView | '', string> = {
  '': 'Changes',
  ingests: 'Ingests',
  queries: 'Queries',
  events: 'Events',
  citations: 'Citations',
  costs: 'Tokens and cost',
};
const AT_ONCE = 100;

function ChangeDiff(props: { id: string }): JSX.Element {
  const change = query('read_change', () => ({ change: props.id }), []);
  return (
    <>
      <Pending of={change} />
      <For each={change()?.moves}>{({ to }) => <p>An original went to {to}.</p>}</For>
      <Show when={change()?.edits.length} fallback={change() && <p>No page was edited.</p>}>
        <DiffView edits={change()!.edits} />
      </Show>
    </>
  );
}

function Changes(): JSX.Element {
  const [limit, setLimit] = createSignal(AT_ONCE);
  const history = query('list_changes', () => ({ limit: limit() }));
  return (
    <>
      <Pending of={history} />
      <Show when={history()?.changes.length === 0}>
        <p class="note">Ibid has changed nothing in this folder yet.</p>
      </Show>
      <ul class="list">
        <For each={history()?.changes}>
          {({ id, reason, at, actor, paths, undone }) => (
            <Entry
              title={reason}
              facts={factLine(byline(at, actor), paths.length > 0 && plural(paths.length, 'file'))}
              action={
                undone ? (
                  <span class="badge">Undone</span>
                ) : (
                  <button onClick={() => commit('The change is undone.', () => call('undo', { change: id }))}>
                    Undo
                  </button>
                )
              }
            >
              <ChangeDiff id={id} />
            </Entry>
          )}
        </For>
      </ul>
      <ShowMore left={history()?.changes.length === limit()} onClick={() => setLimit(limit() + AT_ONCE)} />
    </>
  );
}

export default function HistoryScreen(): JSX.Element {
  const params = useParams();
  const [parameters] = useSearchParams<{ page: string }>();
  const view = (): AuditView | '' =>
    Object.hasOwn(VIEWS, params.view ?? '') ? ((params.view ?? '') as AuditView) : '';
  return (
    <Screen title="History" lede="Every change can be undone. Your own edits, and later ones, are kept." wide>
      <Tabs base="/history" views={VIEWS} current={view()} />
      <Switch fallback={<Changes />}>
        <Match when={view() || undefined} keyed>
          {(name) => <AuditTable view={name} />}
        </Match>
        <Match when={parameters.page}>{(page) => <Versions page={page()} />}</Match>
      </Switch>
    </Screen>
  );
}
