import { type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';

export function WaitingDecisions(props: { disputes: number }): JSX.Element {
  return (
    <Show when={props.disputes > 0}>
      <a class="note warn waiting" href="#/review">
        {plural(props.disputes, 'dispute')} to decide
      </a>
    </Show>
  );
}
