import { type JSX, Match, Show, Switch } from 'solid-js';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';

/** Offers search by meaning, and shows how far it has come. If `quiet`, it shows nothing once all is done. */
export function MeaningStatus(props: { quiet?: boolean }): JSX.Element {
  const status = query('get_embeddings', () => ({}), ['vectors']);
  return (
    <Show when={status()}>
      {(now) => (
        <Switch>
          <Match when={now().choice.provider === 'none'}>
            <div class="note row spread">
              <span>
                Search by meaning also finds pages that use other words. It downloads a small English model from
                huggingface.co once (23 MB, or 90 MB for a graphics card), and then runs on this device.
              </span>
              <button onClick={() => attempt(() => call('set_embeddings', { provider: 'local' }))}>
                Turn on search by meaning
              </button>
            </div>
          </Match>
          <Match when={now().failure}>
            <div class="note bad row spread" role="alert">
              <span>Search is by keywords only. {now().failure!.message}</span>
              <button onClick={() => attempt(() => call('set_embeddings', now().choice))}>Try again</button>
            </div>
          </Match>
          <Match when={now().download !== undefined}>
            <label class="note">
              Downloading the search model. Keyword search works meanwhile.
              <progress value={now().download} />
            </label>
          </Match>
          <Match when={now().embedded < now().total}>
            <label class="note">
              Reading for meaning: {now().embedded.toLocaleString('en')} of {now().total.toLocaleString('en')} passages.
              <progress value={now().embedded} max={now().total} />
            </label>
          </Match>
          <Match when={!props.quiet}>
            <p class="note">Search by meaning is on, and has read all {now().total.toLocaleString('en')} passages.</p>
          </Match>
        </Switch>
      )}
    </Show>
  );
}
