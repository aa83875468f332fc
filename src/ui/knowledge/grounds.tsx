import { For, type JSX, Show } from 'solid-js';
import type { Ground } from '../../engine/knowledge/decisions';
import { routeOf } from '../state/routes';

/** A warning for each claim under a decision that no longer stands. */
export function ShakenGrounds(props: { grounds: Ground[] }): JSX.Element {
  return (
    <For each={props.grounds.filter(({ problem }) => problem)}>
      {({ claim, page, text, problem }) => (
        <p class="note bad">
          <Show when={page} fallback="This decision rests on a claim that is no longer in the wiki.">
            This decision rests on a claim that is now {problem}:{' '}
            <a href={`#${routeOf({ path: page! }, { claim })}`}>{text}</a>
          </Show>
        </p>
      )}
    </For>
  );
}
