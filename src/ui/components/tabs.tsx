import { For, type JSX } from 'solid-js';

/** Links between the views of one screen. The view with the empty name is at the screen's own route. */
export function Tabs(props: { base: string; views: Record<string, string>; current: string }): JSX.Element {
  return (
    <div class="views">
      <For each={Object.entries(props.views)}>
        {([view, name]) => (
          <a href={`#${props.base}${view && `/${view}`}`} aria-current={view === props.current ? 'page' : undefined}>
            {name}
          </a>
        )}
      </For>
    </div>
  );
}
