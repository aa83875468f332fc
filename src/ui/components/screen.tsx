import { createEffect, type JSX, type ParentProps, Show } from 'solid-js';
import type { Failure } from '../../engine/errors';
import { attempt } from '../state/toasts';
import { closeWiki } from '../state/wikis';
import { Problem } from './problem';

/** The middle column, under its title. */
export function Screen(
  props: ParentProps<{ title: string; lede?: JSX.Element; actions?: JSX.Element; failure?: Failure; wide?: boolean }>,
): JSX.Element {
  createEffect(() => (document.title = props.title ? `${props.title} · Ibid` : 'Ibid'));
  return (
    <article class="screen" classList={{ wide: props.wide }}>
      <header>
        <h1 dir="auto">{props.title}</h1>
        <div class="screen-actions">{props.actions}</div>
        <div class="lede">{props.lede}</div>
      </header>
      <Problem of={props.failure} />
      <Show when={/^(folder_missing|permission_denied)$/.test(props.failure?.code ?? '')}>
        <button onClick={() => attempt(closeWiki)}>Open it again…</button>
      </Show>
      {props.children}
    </article>
  );
}
