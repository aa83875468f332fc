import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Version } from '../../engine/trust/versions';
import { confirmEdits } from '../components/confirm-edits';
import { DiffView } from '../components/diff-view';
import { PageLink } from '../components/page-link';
import { ShowMore } from '../components/paged-list';
import { Pending } from '../components/problem';
import { call } from '../state/engine';
import { byline } from '../state/format';
import { query } from '../state/query';
import { commit } from '../state/undo';
import { Entry } from './entry';

const AT_ONCE = 30;

export function Versions(props: { page: string }): JSX.Element {
  const [limit, setLimit] = createSignal(AT_ONCE);
  const history = query('page_history', () => ({ page: props.page, limit: limit() }));
  const offerRollback = async ({ change, side, edit }: Version): Promise<void> => {
    const { page } = props;
    const edits = [{ path: page, before: history()!.versions[0]!.edit.after, after: edit.after }];
    const message = 'Its disputes and warnings come back with it. The rollback can be undone.';
    if (await confirmEdits(edits, { title: 'Roll back to this version', message, action: 'Roll back' }))
      commit('The page is rolled back.', () => call('rollback', { page, change: change!, side }));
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
              facts={byline(version.at, version.actor)}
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
      <ShowMore left={history()?.hasMore} onClick={() => setLimit(limit() + AT_ONCE)} />
    </>
  );
}
