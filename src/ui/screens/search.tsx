import { useSearchParams } from '@solidjs/router';
import { For, type JSX, onMount, Show } from 'solid-js';
import { Screen } from '../components/screen';
import { query } from '../state/query';
import { routeOf } from '../state/routes';

export default function SearchScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<{ q: string }>();
  const found = query('search', () => (params.q?.trim() ? { query: params.q, limit: 30 } : undefined));
  return (
    <Screen title="Search" failure={found.failure()}>
      <input
        ref={(input) => onMount(() => input.focus())}
        type="search"
        class="large"
        aria-label="Search"
        placeholder="Search pages, notes and sources"
        value={params.q ?? ''}
        onInput={(event) => setParams({ q: event.currentTarget.value }, { replace: true })}
      />
      <Show when={found()?.hits.length === 0}>
        <p class="note">Nothing matches. Try fewer or other words.</p>
      </Show>
      <ul class="list">
        <For each={found()?.hits}>
          {(hit) => (
            <li dir="auto">
              <div class="row">
                <a href={`#${routeOf(hit)}`}>{hit.title}</a>
                <span class="badge">{hit.kind}</span>
              </div>
              <p>{hit.snippet}</p>
            </li>
          )}
        </For>
      </ul>
    </Screen>
  );
}
