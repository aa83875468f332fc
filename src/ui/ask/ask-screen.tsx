import { useSearchParams } from '@solidjs/router';
import Trash from 'lucide-solid/icons/trash';
import { createEffect, createSignal, For, Index, type JSX, onMount, Show, untrack } from 'solid-js';
import { failureOf } from '../../engine/errors';
import { plural } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { Suggestions } from './suggestions';
import { TurnView } from './turn-view';
import { WikiPicker } from './wiki-picker';
import { WorkflowChips } from './workflow-chips';
import { call, noticeCount, onNotice } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import '../search/search.css';

interface Pending {
  conversation: string;
  message: string;
  stream: string;
  streamed: string;
  problem?: string;
}

const [turnChanges, wikiChanges] = [noticeCount('conversations'), noticeCount('changed')];
const changes = (): number => turnChanges() + wikiChanges();

function Conversations(): JSX.Element {
  const listed = query('list_conversations', () => ({}), changes);
  const remove = (id: string, title: string): void => {
    if (confirm(`Delete “${title}”? This cannot be undone.`))
      attempt(() => call('delete_conversation', { conversation: id }));
  };
  return (
    <Show when={listed()?.conversations.length}>
      <h2>Earlier conversations</h2>
      <ul class="list conversations">
        <For each={listed()!.conversations}>
          {({ id, title, at, turns }) => (
            <li class="row spread">
              <a dir="auto" href={`#/ask?c=${encodeURIComponent(id)}`}>
                {title}
              </a>
              <small>
                {plural(turns, 'turn')} · {dateTime(at)}
              </small>
              <button class="icon" aria-label={`Delete “${title}”`} onClick={() => remove(id, title)}>
                <Trash />
              </button>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}

export default function AskScreen(): JSX.Element {
  const [params, setParams] = useSearchParams<{ c: string; q: string }>();
  const [draft, setDraft] = createSignal('');
  const [wikis, setWikis] = createSignal<string[]>([]);
  const [pending, setPending] = createSignal<Pending & { after: number }>();
  const stored = query('read_conversation', () => (params.c ? { conversation: params.c } : undefined), changes);
  const turns = (): NonNullable<ReturnType<typeof stored>>['turns'] =>
    stored()?.turns.filter(({ conversation }) => conversation === params.c) ?? [];
  /** A message is shown as pending until its stored turn has taken its place. */
  const shown = (): Pending | undefined =>
    pending()?.conversation === params.c && turns().length <= (pending()?.after ?? 0) ? pending() : undefined;
  const isBusy = (): boolean => !!shown() && !shown()!.problem;

  const send = async (message: string): Promise<void> => {
    if (isBusy() || !message.trim()) return;
    const [conversation, stream] = [params.c ?? crypto.randomUUID(), crypto.randomUUID()];
    const update = (fields: Partial<Pending>): void =>
      void setPending((now) => (now?.stream === stream ? { ...now, ...fields } : now));
    setPending({ conversation, message, stream, streamed: '', after: turns().length });
    setParams({ c: conversation, q: undefined }, { replace: !!params.q });
    setDraft('');
    const stop = onNotice(
      (notice) => notice.type === 'answer' && notice.stream === stream && update({ streamed: notice.text }),
    );
    await call('chat', { conversation, message, stream, wikis: wikis() }).then(stored.refresh, (error: unknown) => {
      update({ problem: failureOf(error).message });
      setDraft((typed) => typed || message);
    });
    stop();
  };
  createEffect(() => {
    const { q } = params;
    if (q) untrack(() => void send(q));
  });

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
          {(turn) => <TurnView turn={turn()} onSend={(message) => void send(message)} onPrefill={setDraft} />}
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
      <form
        class="row question"
        onSubmit={(event) => {
          event.preventDefault();
          void send(draft());
        }}
      >
        <input
          ref={(input) => onMount(() => input.focus())}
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
