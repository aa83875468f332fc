import { For, type JSX, Show } from 'solid-js';
import { query } from '../state/query';

/** What to do next, from the wiki's state. */
export function Suggestions(): JSX.Element {
  const next = query('suggest_next', () => ({}));
  return (
    <Show when={next()?.suggestions.length}>
      <ul class="row chips" aria-label="Suggestions">
        <For each={next()!.suggestions}>
          {({ text, message, screen }) => (
            <li>
              <a dir="auto" href={message ? `#/ask?q=${encodeURIComponent(message.toWellFormed())}` : `#/${screen}`}>
                {text}
              </a>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}
