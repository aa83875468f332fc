import { createEffect, createSignal, For, type JSX, onCleanup, Show } from 'solid-js';
import { withParameters } from '../state/routes';

const FEWEST = 3;

/** A page's headings: in the margin where there is room, and otherwise folded above the text. */
export function Outline(props: { route: string; headings: HTMLElement[] }): JSX.Element {
  const [current, setCurrent] = createSignal<Element>();
  createEffect(() => {
    const observer = new IntersectionObserver(
      () => setCurrent(props.headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3)),
      { rootMargin: '0px 0px -67% 0px' },
    );
    for (const heading of props.headings) observer.observe(heading);
    onCleanup(() => observer.disconnect());
  });
  const Entries = (): JSX.Element => (
    <ol>
      <For each={props.headings}>
        {(heading) => (
          <li classList={{ minor: heading.matches('h3') }} dir="auto">
            <a
              href={`#${withParameters(props.route, { heading: heading.textContent })}`}
              aria-current={heading === current() ? 'location' : undefined}
              onClick={() => heading.scrollIntoView()}
            >
              {heading.textContent}
            </a>
          </li>
        )}
      </For>
    </ol>
  );
  return (
    <Show when={props.headings.length >= FEWEST}>
      <section class="outline in-margin" aria-label="On this page">
        <Entries />
      </section>
      <details class="outline folded">
        <summary>On this page</summary>
        <Entries />
      </details>
    </Show>
  );
}
