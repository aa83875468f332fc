import { For, type JSX, Show } from 'solid-js';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';

export function RelatedPages(props: { path: string }): JSX.Element {
  const related = query('related_pages', () => ({ path: props.path }));
  return (
    <Show when={related()?.pages.length}>
      <h2>Related</h2>
      <ul class="row chips">
        <For each={related()!.pages}>
          {(page) => (
            <li>
              <a href={hrefOf(page)} dir="auto">
                {page.title}
              </a>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}
