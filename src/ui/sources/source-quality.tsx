import { type JSX, Show } from 'solid-js';
import type { Tier } from '../../engine/store/events';
import { Select } from '../components/select';
import { call } from '../state/engine';
import { query } from '../state/query';
import { commit } from '../state/undo';

/** How far a source is believed. It sets the confidence of the claims that cite it. */
export function SourceQuality(props: { path: string; label?: string }): JSX.Element {
  const quality = query('source_quality', () => ({ path: props.path }));
  const rate = (tier: string): void =>
    commit('The source is rated.', () =>
      call('set_source_quality', { path: props.path, tier: (tier || undefined) as Tier | undefined }),
    );
  return (
    <Show when={quality()} keyed>
      {({ tier, inferred, isChosen, tiers }) => (
        <label class="row">
          {props.label ?? 'Quality'}
          <Select none={`Inferred: ${inferred}`} options={tiers} value={isChosen ? tier : ''} onChange={rate} />
        </label>
      )}
    </Show>
  );
}
