import { type JSX, type ParentProps, Show } from 'solid-js';

/** Shows nothing when `count` is zero. */
export function Group(props: ParentProps<{ title: string; count: number; action?: JSX.Element }>): JSX.Element {
  return (
    <Show when={props.count > 0}>
      <section class="group">
        <div class="row spread">
          <h2>
            {props.title} <span class="badge">{props.count.toLocaleString('en')}</span>
          </h2>
          {props.action}
        </div>
        {props.children}
      </section>
    </Show>
  );
}
