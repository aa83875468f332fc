import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import { Form, itemsOf } from '../components/form';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { Group } from './group';

export function ConsensusForm(): JSX.Element {
  const [result, setResult] = createSignal<ResultOf<'consensus'>>();
  const compare = async ({ question = '', others }: Fields): Promise<void> => {
    const { choices } = await call('get_models', {});
    const models = itemsOf(others).map((model) => ({ ...(choices.answer ?? choices.default), model }));
    setResult(await call('consensus', { question, models }));
  };
  return (
    <section class="group">
      <h2>Consensus</h2>
      <p class="muted">
        One question, with the same evidence, goes to each model that you have set and to any others that you name.
      </p>
      <Form action="Compare" busyAction="Comparing…" draft="consensus" submit={compare}>
        <div class="fields">
          <label>
            Question <input name="question" required dir="auto" />
          </label>
          <label>
            More models of your provider <input name="others" placeholder="Names, with commas between" />
          </label>
        </div>
      </Form>
      <Show when={result()} keyed>
        {({ answers, agreed, differing }) => (
          <>
            <div class="sides group">
              <For each={answers}>
                {({ model, answer, failure }) => (
                  <div class="side">
                    <strong>{model}</strong>
                    <p classList={{ 'note bad': !!failure }} dir="auto">
                      {failure?.message ?? answer}
                    </p>
                  </div>
                )}
              </For>
            </div>
            <For each={[['Where they differ', differing] as const, ['Where they agree', agreed] as const]}>
              {([title, points]) => (
                <Group title={title} count={points.length}>
                  <ul class="list">
                    <For each={points}>
                      {({ text, models, isSupported }) => (
                        <li>
                          <span dir="auto">{text}</span>{' '}
                          {!isSupported && <span class="badge warn">Not in the sources</span>}
                          <p>{models.join(', ')}</p>
                        </li>
                      )}
                    </For>
                  </ul>
                </Group>
              )}
            </For>
          </>
        )}
      </Show>
    </section>
  );
}
