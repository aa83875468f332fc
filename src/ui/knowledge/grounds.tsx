import { For, type JSX, Show } from 'solid-js';
import type { Ground } from '../../engine/knowledge/decisions';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';

/** A warning for each claim under a decision that no longer stands. */
export function ShakenGrounds(props: { grounds: Ground[] }): JSX.Element {
  return (
    <For each={props.grounds.filter(({ problem }) => problem)}>
      {({ claim, page, text, problem }) => (
        <p class="note bad">
          <Show when={page} fallback="This decision rests on a claim that is no longer in the wiki.">
            This decision rests on a claim that is now {problem}:{' '}
            <a href={hrefOf({ path: page! }, { claim })}>{text}</a>
          </Show>
        </p>
      )}
    </For>
  );
}

/** The same warnings above a page, if it is a decision record. */
export function DecisionNotice(props: { path: string }): JSX.Element {
  const found = query('list_decisions', () => ({ path: props.path }));
  return <ShakenGrounds grounds={found()?.decisions[0]?.restsOn ?? []} />;
}
