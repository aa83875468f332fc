import { For, type JSX } from 'solid-js';
import { query } from '../state/query';
import { startWorkflow } from './runs';

/** The workflows that have something to do on a page. */
export function PageWorkflows(props: { path: string }): JSX.Element {
  const listed = query('list_workflows', () => ({ page: props.path }));
  return (
    <For each={listed()?.workflows}>
      {({ name, title }) => <button onClick={() => startWorkflow({ name, page: props.path })}>{title}</button>}
    </For>
  );
}
