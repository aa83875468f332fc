import { type JSX, Show } from 'solid-js';
import { MeaningStatus, vectorChanges } from '../search/meaning-status';
import { call } from '../state/engine';
import { query } from '../state/query';
import { go, routeOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';

export default function SearchSettings(): JSX.Element {
  const status = query('get_embeddings', () => ({}), vectorChanges);
  const server = (): { baseUrl: string; model: string } | undefined => {
    const choice = status()?.choice;
    return choice?.provider === 'openai-compatible' ? choice : undefined;
  };
  const useServer = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<
      'baseUrl' | 'model' | 'apiKey',
      string
    >;
    attempt(() => call('set_embeddings', { provider: 'openai-compatible', ...fields }));
  };
  const writeRouting = async (): Promise<void> => {
    await call('update_routing', {});
    toast({
      message: 'ROUTING.md is up to date.',
      action: { name: 'Open', run: () => go(routeOf({ path: 'ROUTING.md' })) },
    });
  };
  return (
    <section class="settings">
      <h2>Search</h2>
      <MeaningStatus />
      <Show when={status() && status()!.choice.provider !== 'none'}>
        <div class="row">
          <button onClick={() => attempt(() => call('set_embeddings', { provider: 'none' }))}>
            Turn off search by meaning
          </button>
        </div>
      </Show>
      <details open={!!server()}>
        <summary>Use an embedding server for this wiki</summary>
        <form onSubmit={useServer}>
          <p class="muted">
            Any OpenAI-compatible server will do, such as one with a multilingual model. It receives the text of this
            wiki and of your searches.
          </p>
          <div class="fields">
            <label>
              Embedding server
              <input
                name="baseUrl"
                type="url"
                required
                placeholder="http://localhost:11434/v1"
                value={server()?.baseUrl ?? ''}
              />
            </label>
            <label>
              Embedding model
              <input name="model" required value={server()?.model ?? ''} />
            </label>
            <label>
              Its key, if it needs one
              <input name="apiKey" type="password" autocomplete="off" />
            </label>
          </div>
          <div class="row">
            <button>Use this server</button>
          </div>
        </form>
      </details>
      <div class="row spread">
        <p class="muted">
          ROUTING.md sorts pages into topic branches, which narrow the search for an answer. Your own lines in it stay.
        </p>
        <button onClick={() => attempt(writeRouting)}>Write ROUTING.md</button>
      </div>
    </section>
  );
}
