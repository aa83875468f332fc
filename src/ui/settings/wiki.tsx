import { For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { Problem } from '../components/problem';
import { Select } from '../components/select';
import { call } from '../state/engine';
import { query } from '../state/query';
import { commit } from '../state/undo';
import { NumberField } from './number-field';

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
  commit('Saved.', () => call('set_settings', settings));
}

export function WikiSettings(): JSX.Element {
  const settings = query('get_settings', () => ({}));
  return (
    <section class="settings">
      <h2>This wiki</h2>
      <Show when={settings()} fallback={<Problem of={settings.failure()} />}>
        {(current) => (
          <>
            <label>
              How much of a source to keep
              <Select options={DETAILS} value={current().detail} onChange={(detail) => save({ detail })} />
            </label>
            <label>
              New pages that wait for your review
              <Select options={STAGING} value={current().staging} onChange={(staging) => save({ staging })} />
              <small>They go to wiki/candidates/, out of search and answers, until you promote them.</small>
            </label>
            <div class="fields">
              <For each={LIMITS}>
                {([key, name, min]) => (
                  <NumberField label={name} min={min} value={current()[key]} save={(value) => save({ [key]: value })} />
                )}
              </For>
            </div>
          </>
        )}
      </Show>
    </section>
  );
}
