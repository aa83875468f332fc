import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Answer } from '../../engine/ask/answer';
import type { Quotation } from '../../engine/search/context';
import { showEvidence } from '../state/evidence';
import { MARK_NAMES } from '../state/format';
import { hrefOf, searchRouteOf } from '../state/routes';

function Leads(props: { answer: Answer }): JSX.Element {
  return (
    <>
      <Show when={props.answer.searches.length > 0}>
        <ul class="row chips" aria-label="Searches to try">
          <li class="muted">Search for</li>
          <For each={props.answer.searches}>
            {(words) => (
              <li>
                <a href={`#${searchRouteOf(words)}`}>{words}</a>
              </li>
            )}
          </For>
        </ul>
      </Show>
      <Show when={props.answer.pages.length > 0}>
        <ul class="row chips" aria-label="Pages">
          <li class="muted">{props.answer.from === 'state' ? 'Open' : 'Closest'}</li>
          <For each={props.answer.pages}>
            {(page) => (
              <li>
                <a href={hrefOf(page)}>{page.title}</a>
              </li>
            )}
          </For>
        </ul>
      </Show>
    </>
  );
}

export function AnswerView(props: { answer: Answer }): JSX.Element {
  // The evidence panel opens files of this wiki only, so a quote from elsewhere is shown in place.
  const [outside, setOutside] = createSignal<Quotation>();
  const open = (numbers: number[], selected: number): void => {
    const cited = numbers.flatMap((number) => props.answer.citations[number - 1] ?? []);
    const own = cited.filter(({ wiki }) => !wiki);
    const quotation = cited[selected];
    setOutside(quotation?.wiki ? quotation : undefined);
    if (quotation && !quotation.wiki) showEvidence({ quotations: own, selected: own.indexOf(quotation) });
  };
  return (
    <>
      <div class="prose answer" dir="auto">
        <Show when={props.answer.gap}>
          <p class="note">The wiki does not answer this. Try other words, or add a source that covers it.</p>
        </Show>
        <Show when={props.answer.from === 'state'}>
          <p class="live">{props.answer.answer}</p>
        </Show>
        <For each={props.answer.sentences}>
          {({ text, status, mark, scope, citations, opensParagraph }) => (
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
              <Show when={scope}>
                {' '}
                <span class="badge">{scope}</span>
              </Show>
              <Show when={status === 'unverified' || mark}>
                {' '}
                <span class="badge warn">{mark ? MARK_NAMES[mark] : 'Not found in the sources'}</span>
              </Show>
            </>
          )}
        </For>
        <For each={props.answer.unanswered}>{(part) => <p class="note">The wiki does not answer: {part}</p>}</For>
        <Show when={outside()}>
          {(cited) => (
            <p class="note">
              “{cited().quote}” — {cited().wiki}, {cited().name}
            </p>
          )}
        </Show>
      </div>
      <Leads answer={props.answer} />
    </>
  );
}
