import { type JSX, type ParentProps, Show } from 'solid-js';
import type { Failure } from '../../engine/errors';
import { stemOf } from '../../engine/folder/paths';
import { routeOf } from '../state/routes';

export function PageLink(props: ParentProps<{ page: string; claim?: string }>): JSX.Element {
  return (
    <a href={`#${routeOf({ path: props.page }, { claim: props.claim })}`} dir="auto">
      {props.children ?? stemOf(props.page)}
    </a>
  );
}

/** Shows nothing when `count` is zero. */
export function Group(props: ParentProps<{ title: string; count: number; action?: JSX.Element }>): JSX.Element {
  return (
    <Show when={props.count > 0}>
      <section class="group">
        <div class="row spread">
          <h2>
            {props.title} <span class="badge">{props.count.toLocaleString('en')}</span>
          </h2>
          {props.action}
        </div>
        {props.children}
      </section>
    </Show>
  );
}

/** What stands in for a result that has failed or is still to come. */
export function Pending(props: { of: (() => unknown) & { failure: () => Failure | undefined } }): JSX.Element {
  return (
    <Show when={!props.of()}>
      <Show when={props.of.failure()} fallback={<progress aria-label="Loading" />}>
        <p class="note bad" role="alert">
          {props.of.failure()!.message}
        </p>
      </Show>
    </Show>
  );
}
