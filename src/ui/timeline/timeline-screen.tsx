import { useSearchParams } from '@solidjs/router';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { groupBy, sum } from '../../engine/collections';
import { plural } from '../../engine/text/words';
import { type Bar, BarChart } from '../components/bar-chart';
import { ShowMore } from '../components/paged-list';
import { Screen } from '../components/screen';
import { evidence, showEvidence } from '../state/evidence';
import { MARK_NAMES } from '../state/format';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';
import './timeline.css';

const STEP = 100;
const MOST_BARS = 60;

/** The month and day of an ISO date, as far as it has them. */
function dayOf(date: string): string {
  const [, month, day] = date.split('-');
  return month
    ? new Date(2000, Number(month) - 1, Number(day ?? 1)).toLocaleDateString(undefined, {
        month: 'short',
        day: day ? 'numeric' : undefined,
      })
    : '';
}

export default function TimelineScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<{ q: string; from: string }>();
  const [limit, setLimit] = createSignal(STEP);
  const dated = query('timeline', () => ({
    containing: params.q,
    fromYear: Math.trunc(Number(params.from)) || 0,
    limit: limit(),
  }));
  const years = (): { year: number; count: number }[] => dated()?.years ?? [];
  const total = (): string =>
    plural(
      sum(years(), ({ count }) => count),
      'dated claim',
    );
  const bars = (): Bar[] => {
    const [first, last] = [years()[0]!.year, years().at(-1)!.year];
    const span = Math.ceil((last - first + 1) / MOST_BARS);
    return Array.from({ length: Math.ceil((last - first + 1) / span) }, (_, index) => {
      const from = first + index * span;
      const value = sum(years(), ({ year, count }) => (from <= year && year < from + span ? count : 0));
      const label = `${span > 1 ? `${from}–${from + span - 1}` : from}: ${plural(value, 'claim')}`;
      return { value, label, onChoose: () => setParams({ from }, { replace: true }) };
    });
  };
  return (
    <Screen
      title="Timeline"
      failure={dated.failure()}
      lede={years().length > 0 && `${total()}, in the order of the dates that they state.`}
    >
      <Show
        when={!dated() || years().length > 0 || params.q}
        fallback={
          <section class="empty">
            <h2>No claim states a date yet</h2>
            <p>Sentences such as “The dam opened in 1987” line up here.</p>
            <a class="button" href="#/sources">
              Add a source
            </a>
          </section>
        }
      >
        <div class="row one-line timeline-filters">
          <input
            type="search"
            aria-label="Filter"
            placeholder="Words or page"
            value={params.q ?? ''}
            onInput={(event) => setParams({ q: event.currentTarget.value }, { replace: true })}
          />
          <input
            type="number"
            aria-label="From the year"
            placeholder="From year"
            value={params.from ?? ''}
            onInput={(event) => setParams({ from: event.currentTarget.value }, { replace: true })}
          />
        </div>
        <Show when={years().length > 1}>
          <BarChart
            bars={bars()}
            summary={`${total()} over time`}
            from={String(years()[0]?.year)}
            to={String(years().at(-1)?.year)}
          />
        </Show>
        <Show when={dated()?.claims.length === 0}>
          <p class="note">Nothing matches. Try other words, or an earlier year.</p>
        </Show>
        <For each={[...groupBy(dated()?.claims ?? [], ({ date }) => date.slice(0, 4))]}>
          {([year, claims]) => (
            <section class="year">
              <h2>{year}</h2>
              <ul>
                <For each={claims}>
                  {(claim) => (
                    <li>
                      <button
                        class="claim"
                        dir="auto"
                        classList={{ selected: evidence()?.claim?.id === claim.id }}
                        onClick={() => showEvidence({ claim, quotations: claim.evidence, selected: 0 })}
                      >
                        {claim.text}
                      </button>
                      <small class="row">
                        <Show when={dayOf(claim.date)}>
                          <time dateTime={claim.date}>{dayOf(claim.date)}</time>
                        </Show>
                        <a href={hrefOf({ path: claim.page }, { claim: claim.id })}>{claim.pageTitle}</a>
                        <Show when={claim.disputed || claim.superseded}>
                          <span class="badge warn">{MARK_NAMES[claim.disputed ? 'disputed' : 'superseded']}</span>
                        </Show>
                      </small>
                    </li>
                  )}
                </For>
              </ul>
            </section>
          )}
        </For>
        <ShowMore left={dated()?.more} onClick={() => setLimit(limit() + STEP)} />
      </Show>
    </Screen>
  );
}
