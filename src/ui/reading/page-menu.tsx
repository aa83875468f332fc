import { type JSX, Show } from 'solid-js';
import { isReserved } from '../../engine/folder/layout';
import type { NamedFile } from '../components/choose';
import { reviewAdversarially } from '../review/adversarial';
import { editDetails } from '../review/details-dialog';
import { withParameters } from '../state/routes';
import { attempt } from '../state/toasts';
import { PageWorkflows } from '../workflows/page-workflows';
import { deletePage, mergePage, renamePage } from './page-actions';

/** What can be done to a page, from its own screen or from its node in the graph. */
export function PageMenuItems(props: { page: NamedFile }): JSX.Element {
  return (
    <Show when={!isReserved(props.page.path)}>
      <button onClick={() => attempt(() => renamePage(props.page))}>Rename…</button>
      <button onClick={() => attempt(() => mergePage(props.page))}>Merge into…</button>
      <button onClick={() => attempt(() => deletePage(props.page))}>Delete</button>
      <hr />
      <button onClick={() => attempt(() => editDetails(props.page.path))}>Status and details…</button>
      <a href={`#${withParameters('/history', { page: props.page.path })}`}>Versions</a>
      <a href={`#${withParameters('/review/lint', { page: props.page.path })}`}>Lint this page</a>
      <button onClick={() => reviewAdversarially(props.page.path)}>Review with a model</button>
      <PageWorkflows path={props.page.path} />
    </Show>
  );
}
