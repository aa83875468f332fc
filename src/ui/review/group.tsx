import { type JSX, type ParentProps, Show } from 'solid-js';
import { ShowMore } from '../components/paged-list';

interface GroupProps {
  title: string;
  count: number;
  action?: JSX.Element;
  /** How many of `count` are listed, where `onMore` fetches others. */
  shown?: number;
  onMore?: () => void;
}

/** Shows nothing when `count` is zero. */
export function Group(props: ParentProps<GroupProps>): JSX.Element {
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
        <ShowMore left={props.count - (props.shown ?? props.count)} onClick={() => props.onMore?.()} />
      </section>
    </Show>
  );
}
