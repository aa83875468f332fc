import { For, type JSX } from 'solid-js';

export interface Bar {
  value: number;
  /** Shown on hover. */
  label: string;
  onChoose?: () => void;
}

/** A small chart. `summary` says in words what it shows, for those who cannot see it. */
export function BarChart(props: { bars: Bar[]; summary: string; from: string; to: string }): JSX.Element {
  const highest = (): number => Math.max(...props.bars.map(({ value }) => value)) || 1;
  return (
    <div class="bar-chart" role="img" aria-label={props.summary}>
      <div>
        <For each={props.bars}>
          {({ value, label, onChoose }) => (
            <span
              title={label}
              classList={{ none: value === 0, choosable: !!onChoose }}
              style={{ '--share': value / highest() }}
              onClick={onChoose}
            />
          )}
        </For>
      </div>
      <small>{props.from}</small>
      <small>{props.to}</small>
    </div>
  );
}
