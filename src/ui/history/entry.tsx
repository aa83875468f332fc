import { createSignal, type JSX, Show } from 'solid-js';

/** An entry of a history, whose details are made only once it is opened. */
export function Entry(props: {
  title: string;
  facts: string;
  action: JSX.Element;
  children: JSX.Element;
}): JSX.Element {
  const [isOpen, setOpen] = createSignal(false);
  return (
    <li class="entry">
      <div class="row spread">
        <div>
          <strong dir="auto">{props.title}</strong>
          <p>{props.facts}</p>
        </div>
        <button class="quiet" aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
          Diff
        </button>
        {props.action}
      </div>
      <Show when={isOpen()}>{props.children}</Show>
    </li>
  );
}
