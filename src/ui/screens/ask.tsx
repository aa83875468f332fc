import { For, type JSX, Match, onMount, Switch } from 'solid-js';
import { createStore } from 'solid-js/store';
import type { Answer } from '../../engine/ask/answer';
import { failureOf } from '../../engine/errors';
import { AnswerView } from '../components/answer-view';
import { Screen } from '../components/screen';
import { call, onNotice } from '../state/engine';

interface Turn {
  question: string;
  streamed: string;
  answer?: Answer;
  problem?: string;
}

export default function AskScreen(): JSX.Element {
  const [turns, setTurns] = createStore<Turn[]>([]);

  const ask = async (question: string): Promise<void> => {
    const index = turns.length;
    const stream = crypto.randomUUID();
    setTurns(index, { question, streamed: '' });
    const stop = onNotice(
      (notice) => notice.type === 'answer' && notice.stream === stream && setTurns(index, 'streamed', notice.text),
    );
    await call('ask', { question, stream }).then(
      (answer) => setTurns(index, 'answer', answer),
      (error: unknown) => setTurns(index, 'problem', failureOf(error).message),
    );
    stop();
  };

  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    void ask(new FormData(event.currentTarget).get('question') as string);
    event.currentTarget.reset();
  };

  return (
    <Screen title="Ask" lede="Answers come from this wiki alone, and each sentence is checked against its source.">
      <For each={turns}>
        {(turn) => (
          <section class="turn" aria-live="polite">
            <h2 dir="auto">{turn.question}</h2>
            <Switch fallback={<p class="prose streaming">{turn.streamed || 'Looking…'}</p>}>
              <Match when={turn.problem}>
                <p class="note bad">{turn.problem}</p>
              </Match>
              <Match when={turn.answer}>
                {(answer) => <AnswerView answer={JSON.parse(JSON.stringify(answer())) as Answer} />}
              </Match>
            </Switch>
          </section>
        )}
      </For>
      <form class="row question" onSubmit={submit}>
        <input
          ref={(input) => onMount(() => input.focus())}
          name="question"
          class="large"
          aria-label="Question"
          placeholder="Ask a question"
          autocomplete="off"
          required
        />
        <button class="primary large">Ask</button>
      </form>
    </Screen>
  );
}
