import { type JSX, Show } from 'solid-js';
import type { Query } from '../state/query';

/** The cause of a failure, if there is one. */
export function Problem(props: { of: { message: string } | undefined }): JSX.Element {
  return (
    <Show when={props.of}>
      {(failure) => (
        <p class="note bad" role="alert">
          {failure().message}
        </p>
      )}
    </Show>
  );
}

/** What stands in for a result that has failed or is still to come. */
export function Pending(props: { of: Query<unknown> }): JSX.Element {
  return (
    <Show when={!props.of() && !props.of.failure()} fallback={<Problem of={props.of.failure()} />}>
      <progress aria-label="Loading" />
    </Show>
  );
}
