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

const STAGING = { off: 'None', doubtful: 'Doubtful ones: disputed, thin or of low confidence', all: 'All' } as const;

const LIMITS = [
  ['adversarial_max_per_page', 'Most warnings a review gives a page', 1],
  ['adversarial_gate_threshold', 'Warnings that withhold a page (0: never)', 0],
  ['snapshot_days', 'Days until a web snapshot is old', 1],
] as const;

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
            <label>
              New pages that wait for your review
              <select onChange={(event) => save({ staging: event.currentTarget.value as keyof typeof STAGING })}>
                <For each={Object.entries(STAGING)}>
                  {([value, name]) => (
                    <option value={value} selected={value === current().staging}>
                      {name}
                    </option>
                  )}
                </For>
              </select>
              <small>They go to wiki/candidates/, out of search and answers, until you promote them.</small>
            </label>
            <div class="fields">
              <For each={LIMITS}>
                {([key, name, min]) => (
                  <label>
                    {name}
                    <input
                      type="number"
                      min={min}
                      required
                      value={current()[key]}
                      onChange={({ currentTarget: input }) =>
                        input.reportValidity() && save({ [key]: input.valueAsNumber })
                      }
                    />
                  </label>
                )}
              </For>
            </div>
          </>
        )}
      </Show>
    </section>
  );
}
