import { For, type JSX, Show } from 'solid-js';
import type { Answer } from '../../engine/ask/answer';
import { showEvidence } from '../state/evidence';

export function AnswerView(props: { answer: Answer }): JSX.Element {
  const open = (numbers: number[], selected: number): void => {
    if (numbers.length > 0)
      showEvidence({ quotations: numbers.map((number) => props.answer.citations[number - 1]!), selected });
  };
  return (
    <div class="prose answer" dir="auto">
      <Show when={props.answer.gap}>
        <p class="note">The wiki does not answer this. Try other words, or add a source that covers it.</p>
      </Show>
      <For each={props.answer.sentences}>
        {({ text, status, mark, citations, opensParagraph }) => (
          <>
            {opensParagraph ? <div class="break" /> : ' '}
            <span class={status === 'unverified' ? 'unverified' : 'claim'} onClick={() => open(citations, 0)}>
              {text}
            </span>
            <For each={citations}>
              {(number, index) => (
                <button class="cite" aria-label={`Citation ${number}`} onClick={() => open(citations, index())}>
                  {number}
                </button>
              )}
            </For>
            <Show when={status === 'unverified' || mark}>
              {' '}
              <span class="badge warn">
                {status === 'unverified'
                  ? 'Not found in the sources'
                  : mark === 'disputed'
                    ? 'Sources disagree'
                    : 'Superseded'}
              </span>
            </Show>
          </>
        )}
      </For>
    </div>
  );
}
