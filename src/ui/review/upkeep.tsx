import { createSignal, For, type JSX, Show } from 'solid-js';
import { PageLink } from '../components/page-link';
import { Pending } from '../components/problem';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { Group } from './group';

function Resurfacing(): JSX.Element {
  const due = query('resurface', () => ({ count: 1 }));
  const [revealed, reveal] = createSignal<string>();
  const answer = (claim: string, remembered: boolean): void =>
    attempt(async () => {
      await call('record_recall', { claim, remembered });
      due.refresh();
    });
  return (
    <section class="group">
      <h2>Do you remember?</h2>
      <Show when={due()?.questions[0]} keyed fallback={<p class="note">No claim is due today.</p>}>
        {({ claim, page, title, question, text }) => (
          <div class="card">
            <PageLink page={page} claim={claim}>
              {title}
            </PageLink>
            <p class="statement" dir="auto" aria-live="polite">
              {revealed() === claim ? text : question}
            </p>
            <div class="row actions">
              <Show
                when={revealed() === claim}
                fallback={<button onClick={() => reveal(claim)}>Show the answer</button>}
              >
                <button onClick={() => answer(claim, false)}>I did not know</button>
                <button onClick={() => answer(claim, true)}>I knew it</button>
              </Show>
            </div>
          </div>
        )}
      </Show>
    </section>
  );
}

export function UpkeepView(): JSX.Element {
  const found = query('discover', () => ({}));
  return (
    <>
      <Resurfacing />
      <Pending of={found} />
      <Group title="Gaps" count={found()?.gaps.length ?? 0}>
        <ul class="list">
          <For each={found()?.gaps}>
            {({ subject, why, pages }) => (
              <li>
                <strong dir="auto">{subject}</strong>
                <p class="row">
                  {why} <For each={pages.slice(0, 4)}>{(page) => <PageLink page={page} />}</For>
                </p>
              </li>
            )}
          </For>
        </ul>
      </Group>
      <Group title="Bridges between topics" count={found()?.bridges.length ?? 0}>
        <ul class="list">
          <For each={found()?.bridges}>
            {({ pages: [a, b], shared }) => (
              <li>
                <PageLink page={a.path}>{a.title}</PageLink> and <PageLink page={b.path}>{b.title}</PageLink>
                <p dir="auto">Neither links to the other, yet both name {shared.slice(0, 5).join(', ')}.</p>
              </li>
            )}
          </For>
        </ul>
      </Group>
    </>
  );
}
