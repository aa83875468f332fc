import { useSearchParams } from '@solidjs/router';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import './search.css';

export default function ContextScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<{ goal: string }>();
  const [budget, setBudget] = createSignal(2000);
  const [format, setFormat] = createSignal('Markdown');
  const pack = query('context', () => (params.goal?.trim() ? { goal: params.goal, budget: budget() } : undefined));
  const text = (): string => {
    const { markdown, ...rest } = pack()!;
    return format() === 'Markdown' ? markdown : JSON.stringify({ goal: params.goal, ...rest }, null, 2);
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text());
    toast({ message: 'The pack is copied.' });
  };
  return (
    <Screen
      title="Context pack"
      lede="The evidence for a goal, cut to a budget, to paste into any model. Ibid calls none to make it."
      failure={pack.failure()}
    >
      <div class="search">
        <label>
          Goal
          <input
            class="large"
            dir="auto"
            value={params.goal ?? ''}
            onInput={(event) => setParams({ goal: event.currentTarget.value }, { replace: true })}
          />
        </label>
        <div class="fields">
          <label>
            Budget in tokens
            <input
              type="number"
              min="1"
              max="1000000"
              required
              value={budget()}
              onInput={({ currentTarget }) => currentTarget.validity.valid && setBudget(currentTarget.valueAsNumber)}
            />
          </label>
          <label>
            Format
            <select onChange={(event) => setFormat(event.currentTarget.value)}>
              <option>Markdown</option>
              <option>JSON</option>
            </select>
          </label>
        </div>
        <Show when={pack()}>
          {(made) => (
            <>
              <div class="row spread">
                <span class="muted" role="status">
                  {plural(made().items.length, 'item')} in about {plural(made().tokens, 'token')}
                </span>
                <button class="primary" disabled={made().items.length === 0} onClick={() => attempt(copy)}>
                  Copy
                </button>
              </div>
              <pre class="verbatim note" tabindex="0" aria-label="The pack" role="region">
                {text() || 'Nothing in the wiki bears on this goal.'}
              </pre>
              <Show when={made().omitted.length > 0}>
                <details>
                  <summary>Left out: evidence from {plural(made().omitted.length, 'file')}</summary>
                  <ul>
                    <For each={made().omitted}>
                      {({ title, tokens }) => (
                        <li dir="auto">
                          {title} <small>{plural(tokens, 'token')}</small>
                        </li>
                      )}
                    </For>
                  </ul>
                </details>
              </Show>
            </>
          )}
        </Show>
      </div>
    </Screen>
  );
}
