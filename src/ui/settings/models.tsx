import { useSearchParams } from '@solidjs/router';
import { For, type JSX, Show } from 'solid-js';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { ModelForm } from './model-form';

const ROLES = [
  { role: 'compile', name: 'Compile', does: 'reads sources and writes pages' },
  { role: 'answer', name: 'Answer', does: 'answers questions' },
  { role: 'review', name: 'Review', does: 'judges each reworded sentence' },
] as const;

export function ModelSettings(): JSX.Element {
  const [params] = useSearchParams<{ provider: string }>();
  const models = query('get_models', () => ({}));
  return (
    <section class="settings">
      <h2>Model</h2>
      <Show when={models()}>
        {(current) => (
          <>
            <ModelForm choice={current().choices.default} suggested={params.provider} />
            <For each={ROLES}>
              {({ role, name, does }) => (
                <details>
                  <summary>
                    {name} model{' '}
                    <small>
                      {does}:{' '}
                      {current().choices[role]
                        ? (current().choices[role]!.model ?? current().choices[role]!.provider)
                        : 'as above'}
                    </small>
                  </summary>
                  <ModelForm role={role} choice={current().choices[role] ?? current().choices.default}>
                    <Show when={current().choices[role]}>
                      <button type="button" class="quiet" onClick={() => attempt(() => call('unset_model', { role }))}>
                        Use the model above
                      </button>
                    </Show>
                  </ModelForm>
                </details>
              )}
            </For>
          </>
        )}
      </Show>
    </section>
  );
}
