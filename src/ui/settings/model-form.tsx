import { createEffect, createSignal, createUniqueId, For, type JSX, type ParentProps, Show, untrack } from 'solid-js';
import { createStore, reconcile } from 'solid-js/store';
import { failureOf } from '../../engine/errors';
import { type Provider, type ProviderId, providerOf, PROVIDERS } from '../../engine/models/providers';
import type { ModelChoice, Role } from '../../engine/models/settings';
import { onFields } from '../components/form';
import { Select } from '../components/select';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { beginSignIn } from './openrouter';

type Draft = ModelChoice & { apiKey?: string };

const LIMITS = [
  { key: 'contextWindow', name: 'Window, in tokens', min: 4096 },
  { key: 'concurrency', name: 'Calls at once', min: 1 },
  { key: 'timeoutSeconds', name: 'Silence allowed, in seconds', min: 1 },
] as const;

const PROVIDER_NAMES = Object.fromEntries(Object.entries(PROVIDERS).map(([id, { name }]) => [id, name])) as Record<
  ProviderId,
  string
>;

function tradeOffs({ protocol, keysUrl, name }: Provider): string {
  if (protocol === 'none') return "Free, private and instant. Pages are made of the sources' own sentences.";
  if (protocol === 'webllm')
    return 'Free and private. It downloads once, then works offline. It is slower and plainer than a hosted model.';
  if (keysUrl) return `The best prose, for cents a paper, billed by ${name}. The text of your sources is sent there.`;
  return 'Your sources go only to this server. Quality and speed depend on the model that it runs.';
}

function EmbeddedChoice(props: { model?: string; onChoose: (model: string) => void }): JSX.Element {
  const status = query('embedded_models', () => ({}));
  return (
    <Show when={!status()?.unavailable} fallback={<p class="note bad">{status()!.unavailable}</p>}>
      <label>
        Model
        <select onChange={(event) => props.onChoose(event.currentTarget.value)}>
          <For each={status()?.models}>
            {({ id, name, downloadGigabytes, memoryGigabytes, cached }) => (
              <option value={id} selected={id === (props.model ?? status()!.recommended)}>
                {name}: {cached ? 'downloaded' : `about ${downloadGigabytes} GB to download`}, needs {memoryGigabytes}{' '}
                GB of memory
                {id === status()!.recommended ? ' (fits this device)' : ''}
              </option>
            )}
          </For>
        </select>
      </label>
    </Show>
  );
}

export function ModelForm(props: ParentProps<{ choice: ModelChoice; role?: Role; suggested?: string }>): JSX.Element {
  const [draft, setDraft] = createStore<Draft>({ provider: 'none' });
  const [outcome, setOutcome] = createSignal<{ text: string; isError?: boolean; isBusy?: boolean }>();
  const [offered, setOffered] = createSignal<string[]>([]);
  const suggestions = createUniqueId();
  const saved = (): string => JSON.stringify(props.choice);
  let shown = '';
  createEffect(() => saved() !== shown && setDraft(reconcile(JSON.parse((shown = saved())) as Draft)));
  const provider = (): Provider => providerOf(draft.provider);
  const isServer = (): boolean => provider().protocol !== 'none' && provider().protocol !== 'webllm';
  const baseUrl = (): string | undefined => draft.baseUrl ?? provider().baseUrl;
  const stored = query('has_key', () => (URL.canParse(baseUrl() ?? '') ? { baseUrl: baseUrl()! } : undefined));

  const choose = (id: ProviderId): void => {
    setDraft(reconcile({ provider: id }));
    setOffered([]);
    setOutcome(undefined);
  };
  createEffect(() => {
    const id = props.suggested;
    if (id && Object.hasOwn(PROVIDERS, id) && id !== untrack(() => props.choice.provider)) choose(id as ProviderId);
  });
  /** The first request to a server on this machine must come from the page, on a click, for the browser to ask permission. */
  const knock = async (): Promise<unknown> =>
    isServer() &&
    !provider().keysUrl &&
    location.protocol === 'https:' &&
    fetch(baseUrl()!, { mode: 'no-cors', signal: AbortSignal.timeout(60_000) }).catch(() => undefined);
  const run = (doing: string, done: string, work: () => Promise<unknown>): void => {
    setOutcome({ text: doing, isBusy: true });
    knock()
      .then(work)
      .then(
        () => setOutcome({ text: done }),
        (error: unknown) => setOutcome({ text: failureOf(error).message, isError: true }),
      );
  };
  const save = async (): Promise<void> => {
    if (draft.provider === 'webllm') await call('test_model', { ...draft });
    await call('set_model', { ...draft, role: props.role });
  };
  const suggest = (): void =>
    void call('list_models', { ...draft }).then(
      ({ models }) => setOffered(models),
      () => setOffered([]),
    );

  return (
    <form
      class="form"
      aria-label={props.role ? `Model for ${props.role}` : 'Model'}
      onSubmit={onFields(() => run(draft.provider === 'webllm' ? 'Loading the model…' : 'Saving…', 'Saved.', save))}
    >
      <label>
        Provider
        <Select options={PROVIDER_NAMES} value={draft.provider} onChange={choose} />
        <small>{tradeOffs(provider())}</small>
      </label>
      <Show when={draft.provider === 'webllm'}>
        <EmbeddedChoice model={draft.model} onChoose={(model) => setDraft({ model })} />
      </Show>
      <Show when={isServer()}>
        <Show when={!provider().keysUrl}>
          <label>
            Address
            <input
              type="url"
              required
              placeholder="http://localhost:8000/v1"
              value={baseUrl() ?? ''}
              onChange={(event) => setDraft({ baseUrl: event.currentTarget.value || undefined })}
            />
          </label>
        </Show>
        <label>
          API key
          <input
            type="password"
            autocomplete="off"
            placeholder={
              stored()?.hasKey ? 'A key is stored' : provider().keysUrl ? '' : 'Only if the server needs one'
            }
            value={draft.apiKey ?? ''}
            onInput={(event) => setDraft({ apiKey: event.currentTarget.value || undefined })}
          />
          <small class="row">
            <Show when={provider().keysUrl}>
              <a href={provider().keysUrl} target="_blank" rel="noreferrer">
                Get a key
              </a>
            </Show>
            <Show when={stored()?.hasKey}>
              <button
                type="button"
                class="link"
                onClick={() => attempt(() => call('forget_key', { baseUrl: baseUrl()! }).then(stored.refresh))}
              >
                Forget the stored key
              </button>
            </Show>
          </small>
        </label>
        <label>
          Model name
          <input
            list={suggestions}
            required
            value={draft.model ?? provider().model ?? ''}
            onFocus={suggest}
            onChange={(event) => setDraft({ model: event.currentTarget.value })}
          />
          <datalist id={suggestions}>
            <For each={offered()}>{(model) => <option value={model} />}</For>
          </datalist>
        </label>
        <details>
          <summary>Limits</summary>
          <div class="fields">
            <For each={LIMITS}>
              {({ key, name, min }) => (
                <label>
                  {name}
                  <input
                    type="number"
                    min={min}
                    placeholder="Automatic"
                    value={draft[key] ?? ''}
                    onChange={(event) => setDraft(key, event.currentTarget.valueAsNumber || undefined)}
                  />
                </label>
              )}
            </For>
          </div>
        </details>
      </Show>
      <fieldset class="row" disabled={outcome()?.isBusy}>
        <button class="primary">{draft.provider === 'webllm' ? 'Download and use' : 'Use this model'}</button>
        <Show when={isServer()}>
          <button
            type="button"
            onClick={() => run('Testing…', 'The connection works.', () => call('test_model', { ...draft }))}
          >
            Test the connection
          </button>
        </Show>
        <Show when={draft.provider === 'openrouter' && !props.role}>
          <button type="button" onClick={() => attempt(beginSignIn)}>
            Sign in with OpenRouter
          </button>
        </Show>
        {props.children}
      </fieldset>
      <Show when={outcome()}>
        <p class="note" classList={{ bad: outcome()!.isError }} role="status">
          {outcome()!.text}
        </p>
      </Show>
    </form>
  );
}
