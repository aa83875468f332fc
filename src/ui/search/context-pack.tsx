import { useSearchParams } from '@solidjs/router';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { Problem } from '../components/problem';
import { Select } from '../components/select';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import './search.css';

type Intent = NonNullable<ArgumentsOf<'context'>['intent']>;

const INTENTS: Record<Intent, string> = {
  understand: 'Understand it',
  implement: 'Build it',
  debug: 'Debug it',
  decide: 'Decide on it',
  review: 'Review it',
};

/** What the `context` operation gathers for a goal, as that is typed. */
export function ContextPack(): JSX.Element {
  const [params, setParams] = useSearchParams<{ goal: string }>();
  const [budget, setBudget] = createSignal(2000);
  const [intent, setIntent] = createSignal<Intent>();
  const [to, setTo] = createSignal('');
  const [format, setFormat] = createSignal('Markdown');
  const pack = query('context', () =>
    params.goal?.trim()
      ? { goal: params.goal, budget: budget(), intent: intent() || undefined, to: to().trim() || undefined }
      : undefined,
  );
  const text = (): string => {
    const { markdown, ...rest } = pack()!;
    return format() === 'Markdown' ? markdown : JSON.stringify({ goal: params.goal, ...rest }, null, 2);
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text());
    toast({ message: 'The pack is copied.' });
  };
  return (
    <div class="search">
      <label>
        Goal
        <input
          class="large"
          dir="auto"
          placeholder="A topic, an entity or a task"
          value={params.goal ?? ''}
          onInput={(event) => setParams({ goal: event.currentTarget.value }, { replace: true })}
        />
      </label>
      <div class="fields pairs">
        <label>
          In order to
          <Select none="Go by its first word" options={INTENTS} onChange={setIntent} />
        </label>
        <label>
          Its path to another topic
          <input dir="auto" placeholder="Optional" onInput={(event) => setTo(event.currentTarget.value)} />
        </label>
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
          <Select options={['Markdown', 'JSON']} onChange={setFormat} />
        </label>
      </div>
      <Problem of={pack.failure()} />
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
  );
}
