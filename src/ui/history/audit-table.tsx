import { createSignal, For, type JSX, Show } from 'solid-js';
import type { AuditView } from '../../engine/trust/audit-views';
import { ShowMore } from '../components/paged-list';
import { Pending } from '../components/problem';
import { actorName, dateTime, dollars } from '../state/format';
import { query } from '../state/query';

const AT_ONCE = 100;

function cellText(column: string, value: string | number | null): string {
  if (column === 'Dollars') return value === null ? 'price unknown' : dollars(Number(value));
  if (column === 'When') return dateTime(String(value));
  return column === 'By' ? actorName(String(value)) : (value?.toLocaleString('en') ?? '');
}

export function AuditTable(props: { view: AuditView }): JSX.Element {
  const [filter, setFilter] = createSignal('');
  const [limit, setLimit] = createSignal(AT_ONCE);
  const table = query('audit_log', () => ({ view: props.view, filter: filter(), limit: limit() }));
  return (
    <>
      <input
        type="search"
        aria-label="Filter the rows"
        placeholder="Filter"
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <Pending of={table} />
      <Show
        when={table()?.rows[0]}
        fallback={
          table() && <p class="note">No rows. They appear as you add sources, ask questions and use a model.</p>
        }
      >
        {(first) => (
          <div class="audit" tabindex="0" role="region" aria-label={props.view}>
            <table>
              <thead>
                <tr>
                  <For each={Object.keys(first())}>{(column) => <th scope="col">{column}</th>}</For>
                </tr>
              </thead>
              <tbody>
                <For each={table()!.rows}>
                  {(row) => (
                    <tr>
                      <For each={Object.entries(row)}>
                        {([column, value]) => (
                          <td dir="auto" classList={{ long: String(value).length > 40 }}>
                            {cellText(column, value)}
                          </td>
                        )}
                      </For>
                    </tr>
                  )}
                </For>
              </tbody>
            </table>
          </div>
        )}
      </Show>
      <ShowMore left={table()?.hasMore} onClick={() => setLimit(limit() + AT_ONCE)} />
    </>
  );
}
