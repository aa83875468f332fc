import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';

type Request = ArgumentsOf<'context'>;

const INTENTS: Record<NonNullable<Request['intent']>, string> = {
  understand: 'Understand it',
  implement: 'Build it',
  debug: 'Debug it',
  decide: 'Decide on it',
  review: 'Review it',
};

export function ContextTab(): JSX.Element {
  const [request, setRequest] = createSignal<Request>();
  const pack = query('context', request);
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const {
      goal = '',
      to,
      intent,
      budget,
    } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    setRequest({
      goal,
      to: to?.trim() || undefined,
      intent: (intent || undefined) as Request['intent'],
      budget: Number(budget),
    });
  };
  const copy = (markdown: string): void =>
    attempt(() => navigator.clipboard.writeText(markdown).then(() => toast({ message: 'Copied.' })));
  return (
    <>
      <form class="knowledge-form" onSubmit={submit}>
        <label>
          Topic, entity or task <input name="goal" dir="auto" required placeholder="add a dead letter queue" />
        </label>
        <div class="fields">
          <label>
            In order to
            <select name="intent">
              <option value="">Follow its first word</option>
              <For each={Object.entries(INTENTS)}>{([value, name]) => <option value={value}>{name}</option>}</For>
            </select>
          </label>
          <label>
            Its path to <input name="to" dir="auto" placeholder="Another topic (optional)" />
          </label>
          <label>
            Tokens <input name="budget" type="number" min="100" value="2000" required />
          </label>
        </div>
        <div class="row">
          <button class="primary">Gather</button>
        </div>
      </form>
      <Show when={pack.failure()}>
        <p class="note bad" role="alert">
          {pack.failure()!.message}
        </p>
      </Show>
      <Show when={pack()}>
        {(gathered) => (
          <div class="knowledge-form">
            <div class="row spread">
              <small>{plural(gathered().tokens, 'token')}</small>
              <button onClick={() => copy(gathered().markdown)}>Copy</button>
            </div>
            <pre class="verbatim" tabindex="0">
              {gathered().markdown}
            </pre>
          </div>
        )}
      </Show>
    </>
  );
}
