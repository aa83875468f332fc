/** The figures at the top of the home screen. */
import { For, type JSX, type ParentProps, Show } from 'solid-js';
import { sum } from '../../engine/collections';
import type { ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { BarChart } from '../components/bar-chart';
import { costText, dollars } from '../state/format';

type Activity = ResultOf<'recent_activity'>;

function Tile(props: ParentProps<{ name: string; route: string; figure: string }>): JSX.Element {
  return (
    <section class="tile">
      <h2>
        <a href={`#${props.route}`}>{props.name}</a>
      </h2>
      <strong>{props.figure}</strong>
      {props.children}
    </section>
  );
}

export function HealthTile(props: { status: ResultOf<'status'> }): JSX.Element {
  const counts = (): [string, number][] => {
    const known = Object.entries(props.status.byStatus);
    const all: [string, number][] = [...known, ['no status', props.status.pages - sum(known, ([, count]) => count)]];
    return all.filter(([, count]) => count > 0);
  };
  const ailing = (): number => (props.status.byStatus.contradicted ?? 0) + (props.status.byStatus.stale ?? 0);
  return (
    <Tile
      name="Health"
      route="/review/health"
      figure={ailing() === 0 ? 'None stale or disputed' : `${plural(ailing(), 'page')} to check`}
    >
      <div class="shares" aria-hidden="true">
        <For each={counts()}>{([status, count]) => <span data-status={status} style={{ flex: count }} />}</For>
      </div>
      <small>
        {counts()
          .map(([status, count]) => `${count.toLocaleString('en')} ${status}`)
          .join(' · ')}
      </small>
    </Tile>
  );
}

export function ChangesTile(props: { activity: Activity }): JSX.Element {
  const total = (): string =>
    plural(
      sum(props.activity.days, ({ edits }) => edits),
      'file edit',
    );
  return (
    <Tile name="Changes" route="/history" figure={total()}>
      <BarChart
        bars={props.activity.days.map(({ day, edits }) => ({
          value: edits,
          label: `${day}: ${plural(edits, 'file edit')}`,
        }))}
        summary={`${total()} in 30 days`}
        from="30 days ago"
        to="today"
      />
    </Tile>
  );
}

export function CostTile(props: { activity: Activity }): JSX.Element {
  const [spent, tokens] = (['dollars', 'tokens'] as const).map(
    (key) => () => sum(props.activity.days, (day) => day[key]),
  );
  const figure = (): string => {
    if (!props.activity.hasUnknownPrices) return dollars(spent!());
    return spent!() > 0 ? `At least ${dollars(spent!())}` : costText(tokens!(), 0);
  };
  return (
    <Tile name="Model cost" route="/settings?heading=Spending" figure={figure()}>
      <Show when={tokens!() > 0} fallback={<small>No model was called in the last 30 days.</small>}>
        <BarChart
          bars={props.activity.days.map((day) => ({
            value: spent!() > 0 ? day.dollars : day.tokens,
            label: `${day.day}: ${costText(day.tokens, day.dollars)}`,
          }))}
          summary={`${figure()} in 30 days`}
          from="30 days ago"
          to="today"
        />
      </Show>
    </Tile>
  );
}
