import { For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { announceChange } from '../state/undo';

const DETAILS = {
  brief: 'Brief: about a third of the sentences',
  standard: 'Standard: about half',
  thorough: 'Thorough: nearly everything',
} as const;

function save(settings: ArgumentsOf<'set_settings'>): void {
  attempt(async () => announceChange('Saved.', (await call('set_settings', settings)).change));
}

export function WikiSettings(): JSX.Element {
  const settings = query('get_settings', () => ({}));
  return (
    <section class="settings">
      <h2>This wiki</h2>
      <Show when={settings()} fallback={<p class="muted">{settings.failure()?.message}</p>}>
        {(current) => (
          <>
            <label>
              Purpose
              <textarea
                rows="3"
                dir="auto"
                placeholder="What is this wiki for?"
                value={current().purpose}
                onChange={(event) => save({ purpose: event.currentTarget.value })}
              />
              <small>It steers what a compile keeps, and is saved as wiki/purpose.md.</small>
            </label>
            <label>
              How much of a source to keep
              <select onChange={(event) => save({ detail: event.currentTarget.value as keyof typeof DETAILS })}>
                <For each={Object.entries(DETAILS)}>
                  {([value, name]) => (
                    <option value={value} selected={value === current().detail}>
                      {name}
                    </option>
                  )}
                </For>
              </select>
            </label>
          </>
        )}
      </Show>
    </section>
  );
}
