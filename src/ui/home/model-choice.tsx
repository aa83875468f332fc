import { For, type JSX, Show } from 'solid-js';
import { compileModel } from '../shell/model-badge';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';

function Terms(props: { cost: string; privacy: string; quality: string }): JSX.Element {
  return (
    <dl>
      <For each={['cost', 'privacy', 'quality'] as const}>
        {(term) => (
          <>
            <dt>{term}</dt>
            <dd>{props[term]}</dd>
          </>
        )}
      </For>
    </dl>
  );
}

/** The three ways to have pages written, each with its cost, privacy and quality. */
export function ModelChoice(): JSX.Element {
  const model = compileModel();
  const embedded = query('embedded_models', () => ({}), []);
  const download = (): string => {
    const fitting = embedded()?.models.find(({ id }) => id === embedded()?.recommended);
    return !fitting
      ? 'Free, after one download.'
      : fitting.cached
        ? 'Free, and downloaded already.'
        : `Free, after one download of ${fitting.downloadGigabytes} GB.`;
  };
  return (
    <Show
      when={!model()}
      fallback={
        <p>
          Pages are written by <strong>{model()}</strong>. <a href="#/settings">Change the model</a>
        </p>
      }
    >
      <ul class="model-choice">
        <li classList={{ suggested: !embedded()?.unavailable }}>
          <h3>
            On this device{' '}
            <Show when={embedded() && !embedded()!.unavailable}>
              <span class="badge">Suggested</span>
            </Show>
          </h3>
          <Terms cost={download()} privacy="Nothing leaves this device." quality="Plain prose, and slower." />
          <Show when={!embedded()?.unavailable} fallback={<small>{embedded()!.unavailable}</small>}>
            <button class="primary" onClick={() => attempt(() => call('set_model', { provider: 'webllm' }))}>
              Use this device
            </button>
          </Show>
        </li>
        <li>
          <h3>A hosted model</h3>
          <Terms
            cost="Cents a paper, under your cap."
            privacy="Your sources' text goes to the provider."
            quality="The best prose."
          />
          <a class="button" href="#/settings?provider=openrouter">
            Choose a provider
          </a>
        </li>
        <li>
          <h3>Your own server</h3>
          <Terms
            cost="Free, with Ollama or the like."
            privacy="Text goes only to that server."
            quality="As good as its model."
          />
          <a class="button" href="#/settings?provider=ollama">
            Connect a server
          </a>
        </li>
      </ul>
      <p class="muted">
        Or choose none for now. In quote mode, pages are made of the sources' own sentences, at once and for free.
      </p>
    </Show>
  );
}
