import { createMemo, type JSX, Show } from 'solid-js';
import { Form } from '../components/form';
import { MeaningStatus } from '../search/meaning-status';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { go, routeOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';

export function SearchSettings(): JSX.Element {
  const status = query('get_embeddings', () => ({}), ['vectors']);
  // The status changes with each passage that is read, which must not reset the fields.
  const server = createMemo(
    () => {
      const choice = status()?.choice;
      return choice?.provider === 'openai-compatible' ? choice : undefined;
    },
    undefined,
    { equals: (a, b) => a?.baseUrl === b?.baseUrl && a?.model === b?.model },
  );
  const useServer = ({ baseUrl = '', model = '', apiKey }: Fields): Promise<unknown> =>
    call('set_embeddings', { provider: 'openai-compatible', baseUrl, model, apiKey });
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
        <Form action="Use this server" draft="embeddings" submit={useServer}>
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
        </Form>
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
