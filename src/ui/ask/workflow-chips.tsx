import { For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { query } from '../state/query';

/** Offers the workflows that the wiki's state calls for. `onPick` gets the chat message that starts one. */
export function WorkflowChips(props: { onPick: (message: string) => void }): JSX.Element {
  const status = query('status', () => ({}));
  const offers = (): string[] => {
    const { contradicted = 0, stale = 0 } = status()?.byStatus ?? {};
    return [
      ...(contradicted ? [`Resolve ${plural(contradicted, 'contradicted page')}`] : []),
      ...(stale ? [`Re-ingest ${plural(stale, 'stale page')}`] : []),
    ];
  };
  return (
    <Show when={offers().length > 0}>
      <ul class="chips row" aria-label="Maintenance">
        <For each={offers()}>
          {(message) => (
            <li>
              <button type="button" onClick={() => props.onPick(message)}>
                {message}
              </button>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}
