import Plus from 'lucide-solid/icons/plus';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { truncate } from '../../engine/text/words';
import { openModal } from '../components/modals';
import { PagedList } from '../components/paged-list';
import { Pending } from '../components/problem';
import { Select } from '../components/select';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';
import { DecisionForm, type DecisionRecord, STATUSES } from './decision-form';
import { ShakenGrounds } from './grounds';

export function DecisionsTab(): JSX.Element {
  const found = query('list_decisions', () => ({}));
  const [status, setStatus] = createSignal('');
  const edit = (record?: DecisionRecord): void =>
    void openModal((close) => <DecisionForm record={record} all={all()} close={close} />);
  const all = (): DecisionRecord[] => found()?.decisions ?? [];
  const shown = (): DecisionRecord[] => all().filter((record) => !status() || record.status === status());
  const related = (words: string, paths: string[]): JSX.Element => (
    <For each={paths}>
      {(path) => (
        <p>
          {words} <a href={hrefOf({ path })}>{all().find((other) => other.path === path)?.title ?? path}</a>
        </p>
      )}
    </For>
  );
  return (
    <>
      <div class="row">
        <button class="primary" onClick={() => edit()}>
          <Plus /> Record a decision
        </button>
        <Select
          label="Show by status"
          none="Any status"
          options={[...STATUSES, ...all().map((record) => record.status)]}
          onChange={setStatus}
        />
      </div>
      <Show when={found() && shown().length === 0}>
        <p class="note">
          {status()
            ? `No decision is ${status()}.`
            : 'No decisions yet. MADR and Nygard-style records in the folder appear here too.'}
        </p>
      </Show>
      <Pending of={found} />
      <PagedList class="list knowledge" each={shown()}>
        {(record) => (
          <li>
            <div class="row spread">
              <a href={hrefOf(record)} dir="auto">
                {record.title}
              </a>
              <Show when={record.status !== 'unspecified'}>
                <span class="badge" classList={{ warn: /^(deprecated|superseded|rejected)$/.test(record.status) }}>
                  {record.status}
                </span>
              </Show>
              <button class="quiet" aria-label={`Update ${record.title}`} onClick={() => edit(record)}>
                Update
              </button>
            </div>
            <p dir="auto">{truncate(record.decision, 240)}</p>
            {related('Supersedes', record.supersedes)}
            {related('Superseded by', record.supersededBy)}
            <ShakenGrounds grounds={record.restsOn} />
          </li>
        )}
      </PagedList>
    </>
  );
}
