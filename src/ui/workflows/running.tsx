import type { JSX } from 'solid-js';
import type { Run } from '../../engine/workflows/run';
import { RunProgress } from './run-card';
import { runRoute } from './runs';

/** A run among the jobs, for when its own card is not on the screen. */
export default function Running(props: { run: Run }): JSX.Element {
  return (
    <section class="job" aria-label={props.run.title}>
      <strong>
        <a href={`#${runRoute(props.run.id)}`}>{props.run.title}</a>
      </strong>
      <RunProgress run={props.run} />
    </section>
  );
}
