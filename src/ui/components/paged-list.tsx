import { createSignal, For, type JSX, Show } from 'solid-js';

/** A list that shows `step` items, and as many again on each request. `children` gives an item's `li`. */
export function PagedList<Item>(props: {
  each: Item[] | undefined;
  step?: number;
  class?: string;
  children: (item: Item) => JSX.Element;
}): JSX.Element {
  const step = props.step ?? 50;
  const [shown, setShown] = createSignal(step);
  return (
    <>
      <ul class={props.class ?? 'list'}>
        <For each={props.each?.slice(0, shown())}>{props.children}</For>
      </ul>
      <ShowMore left={(props.each?.length ?? 0) - shown()} onClick={() => setShown(shown() + step)} />
    </>
  );
}

/** `left` is how many items are not shown, or only whether any is. */
export function ShowMore(props: { left: number | boolean | undefined; onClick: () => void }): JSX.Element {
  return (
    <Show when={Number(props.left) > 0}>
      <button type="button" class="show-more" onClick={() => props.onClick()}>
        Show more{typeof props.left === 'number' && ` (${props.left.toLocaleString('en')})`}
      </button>
    </Show>
  );
}
