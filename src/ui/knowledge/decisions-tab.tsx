import Plus from 'lucide-solid/icons/plus';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { truncate } from '../../engine/text/words';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { DecisionForm, type DecisionRecord, STATUSES } from './decision-form';
import { ShakenGrounds } from './grounds';

export function DecisionsTab(): JSX.Element {
  const found = query('list_decisions', () => ({}));
  const [status, setStatus] = createSignal('');
  const [editing, setEditing] = createSignal<{ record?: DecisionRecord }>();
  const all = (): DecisionRecord[] => found()?.decisions ?? [];
  const shown = (): DecisionRecord[] => all().filter((record) => !status() || record.status === status());
  const related = (words: string, paths: string[]): JSX.Element => (
    <For each={paths}>
      {(path) => (
        <p>
          {words} <a href={`#${routeOf({ path })}`}>{all().find((other) => other.path === path)?.title ?? path}</a>
        </p>
      )}
    </For>
  );
  return (
    <>
      <div class="row">
        <button class="primary" onClick={() => setEditing({})}>
          <Plus /> Record a decision
        </button>
        <select aria-label="Show by status" onChange={(event) => setStatus(event.currentTarget.value)}>
          <option value="">Any status</option>
          <For each={[...new Set([...STATUSES, ...all().map((record) => record.status)])]}>
            {(name) => <option>{name}</option>}
          </For>
        </select>
      </div>
      <Show when={found() && shown().length === 0}>
        <p class="note">
          {status()
            ? `No decision is ${status()}.`
            : 'No decisions yet. MADR and Nygard-style records in the folder appear here too.'}
        </p>
      </Show>
      <ul class="list knowledge">
        <For each={shown()}>
          {(record) => (
            <li>
              <div class="row spread">
                <a href={`#${routeOf(record)}`} dir="auto">
                  {record.title}
                </a>
                <Show when={record.status !== 'unspecified'}>
                  <span class="badge" classList={{ warn: /^(deprecated|superseded|rejected)$/.test(record.status) }}>
                    {record.status}
                  </span>
                </Show>
                <button class="quiet" aria-label={`Update ${record.title}`} onClick={() => setEditing({ record })}>
                  Update
                </button>
              </div>
              <p dir="auto">{truncate(record.decision, 240)}</p>
              {related('Supersedes', record.supersedes)}
              {related('Superseded by', record.supersededBy)}
              <ShakenGrounds grounds={record.restsOn} />
            </li>
          )}
        </For>
      </ul>
      <Show when={editing()} keyed>
        {({ record }) => <DecisionForm record={record} all={all()} onClose={() => setEditing(undefined)} />}
      </Show>
    </>
  );
}
