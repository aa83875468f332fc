import { useSearchParams } from '@solidjs/router';
import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, onMount, Show } from 'solid-js';
import { AskLink } from '../ask/asking';
import { ShowMore } from '../components/paged-list';
import { Screen } from '../components/screen';
import { Select } from '../components/select';
import { query } from '../state/query';
import { withParameters } from '../state/routes';
import { MeaningStatus } from './meaning-status';
import { SearchHit } from './search-hit';
import './search.css';

const FILTERS = { type: 'Type', tag: 'Tag', status: 'Status', source: 'Source', branch: 'Branch' };
type Filter = keyof typeof FILTERS;

const PAGE_SIZE = 30;
const MAX_HITS = 990;
/** Spelling and meaning cost more than keywords, so they wait for a pause in typing. */
const PAUSE_MS = 200;

export default function SearchScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<Record<Filter | 'q', string>>();
  const [limit, setLimit] = createSignal(PAGE_SIZE);
  const [hasPaused, setHasPaused] = createSignal(false);
  const choices = query('list_filters', () => ({}));
  const embeddings = query('get_embeddings', () => ({}), ['vectors']);
  const hasVectors = createMemo(() => !!embeddings()?.embedded);
  const asked = createMemo(() => {
    const { q = '', type, tag, status, source, branch } = params;
    return q.trim() || type || tag || status || source || branch
      ? { query: q, type, tag, status, source, branch }
      : undefined;
  });
  createEffect(
    on(asked, () => {
      setHasPaused(false);
      setLimit(PAGE_SIZE);
      const timer = setTimeout(() => setHasPaused(true), PAUSE_MS);
      onCleanup(() => clearTimeout(timer));
    }),
  );
  const mode = createMemo(() => (hasPaused() && hasVectors() ? 'hybrid' : 'keyword'));
  const found = query('search', () => asked() && { ...asked()!, limit: limit(), prefix: true, mode: mode() });
  const spelling = query('suggest_spelling', () => (hasPaused() && params.q ? { query: params.q } : undefined));

  /** The arrow keys move between the box and the results. */
  const step = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, .hit-title')];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === 'Enter' && at === 0 && !event.isComposing) stops[1]?.click();
    if (!by || at < 0 || event.isComposing) return;
    event.preventDefault();
    stops[at + by]?.focus();
  };

  return (
    <Screen title="Search" failure={found.failure()}>
      <div class="search" onKeyDown={step}>
        <input
          ref={(input) => onMount(() => input.focus())}
          type="search"
          class="large"
          dir="auto"
          aria-label="Search"
          placeholder="Search pages, notes and sources"
          value={params.q ?? ''}
          onInput={(event) => setParams({ q: event.currentTarget.value }, { replace: true })}
        />
        <div class="row search-filters">
          <For each={Object.keys(FILTERS) as Filter[]}>
            {(filter) => (
              <Show when={choices()?.[filter].length || params[filter]}>
                <Select
                  label={FILTERS[filter]}
                  none={`Any ${filter}`}
                  options={[...(choices()?.[filter] ?? []), params[filter] ?? ''].filter(Boolean)}
                  value={params[filter]}
                  onChange={(value) => setParams({ [filter]: value }, { replace: true })}
                />
              </Show>
            )}
          </For>
        </div>
        <Show when={spelling()?.suggestion}>
          {(suggestion) => (
            <p>
              Did you mean{' '}
              <button class="link" onClick={() => setParams({ q: suggestion() })}>
                {suggestion()}
              </button>
              ?
            </p>
          )}
        </Show>
        <div role="status">
          <Show when={found()?.hits.length === 0}>
            <p class="note">Nothing matches. Try fewer or other words, or another filter.</p>
          </Show>
        </div>
        <Show when={!asked()}>
          <p class="muted">
            Put a phrase in “quotes”, end a prefix with *, or narrow with tag:, type:, status: and source:.
          </p>
        </Show>
        <ul class="list" aria-label="Results">
          <For each={found()?.hits}>{(hit) => <SearchHit hit={hit} />}</For>
        </ul>
        <div class="row">
          <ShowMore
            left={found()?.hits.length === limit() && limit() < MAX_HITS}
            onClick={() => setLimit(limit() + PAGE_SIZE)}
          />
          <Show when={params.q?.trim()}>{(text) => <AskLink message={text()}>Ask this as a question</AskLink>}</Show>
          <a href={`#${withParameters('/context', { goal: params.q })}`}>Make a context pack</a>
        </div>
        <MeaningStatus quiet />
      </div>
    </Screen>
  );
}
