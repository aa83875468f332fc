import { type JSX, Show } from 'solid-js';
import type { Answer } from '../../engine/ask/answer';
import type { Turn } from '../../engine/ask/conversations';
import { plural } from '../../engine/text/words';
import { call } from '../state/engine';
import { factLine } from '../state/format';
import { go, routeOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';
import { RunCard } from '../workflows/run-card';
import { AnswerView } from './answer-view';

function originOf({ from, model, cached, citations, gap }: Answer): string {
  if (from !== 'wiki') return from === 'state' ? "From the wiki's live data" : "From Ibid's manual";
  const others = [...new Set(citations.flatMap(({ wiki }) => wiki ?? []))];
  return factLine(
    !gap && (model ? `Written by ${model}` : 'Quoted, with no model'),
    others.length > 0 && `draws on ${others.join(', ')}`,
    !gap && cached && 'as before, since the wiki has not changed',
  );
}

export function TurnView(props: {
  turn: Turn;
  onSend: (message: string) => void;
  onPrefill: (message: string) => void;
}): JSX.Element {
  const save = async (): Promise<void> => {
    const { question, conversation, id } = props.turn;
    const saved = await call('save_answer', { question, conversation, turn: id });
    const without =
      saved.dropped > 0 ? `, without ${plural(saved.dropped, 'sentence')} that this wiki cannot back` : '';
    toast({ message: `Saved as ${saved.path}${without}.`, action: { name: 'Open', run: () => go(routeOf(saved)) } });
  };
  return (
    <section class="turn">
      <h2 dir="auto">{props.turn.question}</h2>
      <Show when={props.turn.run}>{(run) => <RunCard id={run()} onPrefill={props.onPrefill} />}</Show>
      <Show when={props.turn.answer}>
        {(answer) => (
          <>
            <AnswerView answer={answer()} />
            <div class="row turn-actions">
              <Show when={answer().citations.some(({ wiki }) => !wiki)}>
                <button onClick={() => attempt(save)}>Save as a page</button>
              </Show>
              <Show when={answer().gap}>
                <button onClick={() => props.onSend(`Research: ${answer().goal ?? props.turn.question}`)}>
                  Research it on the web
                </button>
              </Show>
              <small>{originOf(answer())}</small>
            </div>
          </>
        )}
      </Show>
    </section>
  );
}
