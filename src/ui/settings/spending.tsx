import { For, type JSX, Show } from 'solid-js';
import { call } from '../state/engine';
import { dollars } from '../state/format';
import { query } from '../state/query';
import { toast } from '../state/toasts';
import { NumberField } from './number-field';

const CAPS = [
  { key: 'dollarsPerDay', name: 'Dollars a day', step: 'any' },
  { key: 'tokensPerDay', name: 'Tokens a day, where the price is unknown', step: '1' },
] as const;

export function SpendingSettings(): JSX.Element {
  const models = query('get_models', () => ({}));
  const save = async (key: string, cap: number): Promise<void> => {
    await call('set_spending_cap', { [key]: cap });
    toast({ message: 'The cap is saved.' });
  };
  return (
    <section class="settings">
      <h2>Spending cap</h2>
      <Show when={models()}>
        {(current) => (
          <>
            <p class="muted">
              A job stops before it would pass the cap. In the last 24 hours this wiki spent{' '}
              {dollars(current().spent?.dollars ?? 0)}
              {current().spent?.unpricedTokens
                ? `, and ${current().spent!.unpricedTokens.toLocaleString('en')} tokens of unknown price`
                : ''}
              .
            </p>
            <div class="fields">
              <For each={CAPS}>
                {({ key, name, step }) => (
                  <NumberField
                    label={name}
                    min={0}
                    step={step}
                    value={current().cap[key]}
                    save={(cap) => save(key, cap)}
                  />
                )}
              </For>
            </div>
          </>
        )}
      </Show>
    </section>
  );
}
