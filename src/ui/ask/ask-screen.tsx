import { useSearchParams } from '@solidjs/router';
import { createEffect, createSignal, Index, type JSX, onMount, Show, untrack } from 'solid-js';
import { failureOf } from '../../engine/errors';
import { onFields } from '../components/form';
import { Screen } from '../components/screen';
import { formDraft } from '../state/drafts';
import { call, onNotice } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { takeRequest } from './asking';
import { Conversations } from './conversations';
import { Suggestions } from './suggestions';
import { TurnView } from './turn-view';
import { WikiPicker } from './wiki-picker';
import { WorkflowChips } from './workflow-chips';
import './ask.css';

interface Unanswered {
  conversation: string;
  message: string;
  stream: string;
  streamed: string;
  problem?: string;
}

export default function AskScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<{ c: string; q: string }>();
  const typed = formDraft('question');
  const draft = (): string => typed().question ?? '';
  const setDraft = (question: string): void => typed.set({ question });
  const [wikis, setWikis] = createSignal<string[]>([]);
  const [pending, setPending] = createSignal<Unanswered & { after: number }>();
  const stored = query('read_conversation', () => (params.c ? { conversation: params.c } : undefined), [
    'conversations',
    'changed',
  ]);
  const turns = (): NonNullable<ReturnType<typeof stored>>['turns'] =>
    stored()?.turns.filter(({ conversation }) => conversation === params.c) ?? [];
  /** A message is shown as pending until its stored turn has taken its place. */
  const shown = (): Unanswered | undefined =>
    pending()?.conversation === params.c && turns().length <= (pending()?.after ?? 0) ? pending() : undefined;
  const isBusy = (): boolean => !!shown() && !shown()!.problem;

  const send = async (message: string): Promise<void> => {
    if (isBusy() || !message.trim()) return;
    const [conversation, stream] = [params.c ?? crypto.randomUUID(), crypto.randomUUID()];
    const update = (fields: Partial<Unanswered>): void =>
      void setPending((now) => (now?.stream === stream ? { ...now, ...fields } : now));
    setPending({ conversation, message, stream, streamed: '', after: turns().length });
    setParams({ c: conversation, q: undefined }, { replace: !!params.q });
    if (draft() === message) typed.clear();
    const stop = onNotice(
      (notice) => notice.type === 'answer' && notice.stream === stream && update({ streamed: notice.text }),
    );
    await call('chat', { conversation, message, stream, wikis: wikis() }).then(stored.refresh, (error: unknown) => {
      update({ problem: failureOf(error).message });
      if (!draft()) setDraft(message);
    });
    stop();
  };
  createEffect(() => {
    const { q } = params;
    if (!q) return;
    untrack(() => (takeRequest(q) ? void send(q) : setDraft(q)));
  });

  let box: HTMLInputElement | undefined;
  /** A run's next step goes into an empty box, selected so that typing replaces it. */
  const suggest = (message: string): void => {
    if (draft()) return;
    setDraft(message);
    queueMicrotask(() => box!.select());
  };
  const reveal = (section: HTMLElement): void => onMount(() => section.scrollIntoView({ block: 'start' }));
  return (
    <Screen
      title="Ask"
      failure={stored.failure()}
      lede={
        <Show
          when={params.c}
          fallback="Answers come from this wiki alone, and each sentence is checked against its source. Conversations are kept in its folder."
        >
          <a href="#/ask">New conversation</a>
        </Show>
      }
    >
      <div aria-live="polite">
        <Index each={turns()}>
          {(turn) => <TurnView turn={turn()} onSend={(message) => void send(message)} onPrefill={suggest} />}
        </Index>
        <Show when={shown()}>
          {(now) => (
            <section class="turn" ref={reveal}>
              <h2 dir="auto">{now().message}</h2>
              <Show when={now().problem} fallback={<p class="prose streaming">{now().streamed || 'Looking…'}</p>}>
                <p class="note bad">{now().problem}</p>
              </Show>
            </section>
          )}
        </Show>
      </div>
      <WorkflowChips onPick={(message) => void send(message)} />
      <form class="row one-line question" onSubmit={onFields(() => send(draft()))}>
        <input
          ref={(input) => onMount(() => (box = input).focus())}
          class="large"
          dir="auto"
          aria-label="Question"
          placeholder={params.c ? 'Ask a follow-up' : 'Ask, or say what to do'}
          autocomplete="off"
          maxlength="2000"
          required
          value={draft()}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Show when={isBusy()} fallback={<button class="primary large">Ask</button>}>
          <button
            type="button"
            class="large"
            onClick={() => attempt(() => call('stop_answer', { stream: shown()!.stream }))}
          >
            Stop
          </button>
        </Show>
      </form>
      <WikiPicker picked={wikis()} onChange={setWikis} />
      <Show when={!params.c}>
        <Suggestions />
        <Conversations />
      </Show>
    </Screen>
  );
}
