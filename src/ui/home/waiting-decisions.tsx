import { For, type JSX, Show } from 'solid-js';
import { plural, truncate } from '../../engine/text/words';
import { query } from '../state/query';

const SHOWN = 3;

/** The top of the review inbox. */
export function WaitingDecisions(): JSX.Element {
  const inbox = query('review_inbox', () => ({ limit: SHOWN }));
  const lines = (): string[] => {
    const { disputes, proposals, warned, candidates, sources, unreviewed } = inbox()!;
    return [
      ...disputes.map(
        ({ title, sides }) => `${title}: ${sides.map(({ text }) => `“${truncate(text, 70)}”`).join(' or ')}`,
      ),
      ...proposals.map(({ reason }) => `A change waits for approval: ${reason}`),
      ...warned.map(({ title, warnings }) => `${title} has ${plural(warnings.length, 'warning')}.`),
      ...candidates.map(({ title }) => `${title} is staged.`),
      ...sources.map(({ message }) => message),
      ...unreviewed.map(({ title }) => `The review of ${title} failed.`),
    ];
  };
  return (
    <Show when={inbox()} keyed>
      {({ count }) => (
        <Show when={count > 0} fallback={<p class="muted waiting">Nothing needs a decision.</p>}>
          <section class="note warn waiting">
            <div class="row spread">
              <strong>{plural(count, 'thing')} to decide</strong>
              <a class="button" href="#/review">
                Decide now
              </a>
            </div>
            <ul>
              <For each={lines().slice(0, SHOWN)}>{(line) => <li dir="auto">{line}</li>}</For>
            </ul>
          </section>
        </Show>
      )}
    </Show>
  );
}
