import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Version } from '../../engine/trust/versions';
import { DiffView } from '../components/diff-view';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { actorName, commit, openDialog } from '../review/actions';
import { PageLink, Pending } from '../review/parts';

const AT_ONCE = 30;

/** An entry of a history, whose details are made only once it is opened. */
export function Entry(props: {
  title: string;
  facts: (string | false | undefined)[];
  action: JSX.Element;
  children: JSX.Element;
}): JSX.Element {
  const [isOpen, setOpen] = createSignal(false);
  return (
    <li class="entry">
      <div class="row spread">
        <div>
          <strong dir="auto">{props.title}</strong>
          <p>{props.facts.filter(Boolean).join(' · ')}</p>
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

export function Versions(props: { page: string }): JSX.Element {
  const [limit, setLimit] = createSignal(AT_ONCE);
  const history = query('page_history', () => ({ page: props.page, limit: limit() }));
  const offerRollback = ({ change, side, edit }: Version): void => {
    const { page } = props;
    openDialog({
      kind: 'edits',
      title: 'Roll back to this version',
      message: 'Its disputes and warnings come back with it. The rollback can be undone.',
      edits: [{ path: page, before: history()!.versions[0]!.edit.after, after: edit.after }],
      action: 'Roll back',
      run: () => commit('The page is rolled back.', () => call('rollback', { page, change: change!, side })),
    });
  };
  return (
    <>
      <p class="note">
        The versions of <PageLink page={props.page} />. <a href="#/history">See all changes</a>
      </p>
      <Pending of={history} />
      <ul class="list">
        <For each={history()?.versions}>
          {(version, index) => (
            <Entry
              title={version.reason}
              facts={[version.at && dateTime(version.at), actorName(version.actor)]}
              action={
                <Show when={index() > 0} fallback={<span class="badge">Current</span>}>
                  {version.edit.after !== null && <button onClick={() => offerRollback(version)}>Roll back…</button>}
                </Show>
              }
            >
              <DiffView edits={[version.edit]} />
            </Entry>
          )}
        </For>
      </ul>
      <Show when={history()?.hasMore}>
        <button onClick={() => setLimit(limit() + AT_ONCE)}>Show older versions</button>
      </Show>
    </>
  );
}
