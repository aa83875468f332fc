import { For, type JSX, Show } from 'solid-js';
import { isReserved } from '../../engine/folder/layout';
import { PAGE_ACTIONS } from '../routes';
import { deletePage, mergePage, type PageName, renamePage } from '../state/page-actions';
import { attempt } from '../state/toasts';

/** What can be done to a page, from its own screen or from its node in the graph. */
export function PageMenuItems(props: { page: PageName }): JSX.Element {
  return (
    <Show when={!isReserved(props.page.path)}>
      <button onClick={() => attempt(() => renamePage(props.page))}>Rename…</button>
      <button onClick={() => attempt(() => mergePage(props.page))}>Merge into…</button>
      <button onClick={() => attempt(() => deletePage(props.page))}>Delete</button>
      <hr />
      <For each={PAGE_ACTIONS}>{(Actions) => <Actions path={props.page.path} />}</For>
    </Show>
  );
}
