import { For, type JSX, Show } from 'solid-js';
import { query } from '../state/query';
import { AskLink } from './asking';

/** What to do next, from the wiki's state. */
export function Suggestions(): JSX.Element {
  const next = query('suggest_next', () => ({}));
  return (
    <Show when={next()?.suggestions.length}>
      <ul class="row chips" aria-label="Suggestions">
        <For each={next()!.suggestions}>
          {({ text, message, screen }) => (
            <li>{message ? <AskLink message={message}>{text}</AskLink> : <a href={`#/${screen}`}>{text}</a>}</li>
          )}
        </For>
      </ul>
    </Show>
  );
}
