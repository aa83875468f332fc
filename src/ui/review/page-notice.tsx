import { For, type JSX, Show } from 'solid-js';
import { plural, truncate } from '../../engine/text/words';
import { PageLink } from '../components/page-link';
import { call } from '../state/engine';
import { query } from '../state/query';
import { go, routeOf } from '../state/routes';
import { commit } from '../state/undo';

/** Above a page: why it is not simply active, and where to decide about it. */
export function PageNotice(props: { path: string }): JSX.Element {
  const standing = query('page_standing', () => ({ page: props.path }));
  const promote = (path: string): void =>
    commit('The page is promoted.', async () => {
      const result = await call('promote_candidates', { pages: [path] });
      go(routeOf({ path: result.paths[0]! }));
      return result;
    });
  const notes = (): string[] => {
    const page = standing();
    if (!page) return [];
    return [
      page.isStaged && 'This page is staged: search and answers leave it out until it is promoted.',
      page.withheld && 'This page is withheld from search and answers.',
      page.status === 'archived' && 'This page is archived: search and answers leave it out.',
      page.status === 'stale' && `This page may be out of date. ${page.transitions.at(-1)?.reason ?? ''}`,
      page.disputes > 0 && `${plural(page.disputes, 'dispute')} to settle.`,
      page.warnings.length > 0 && `A review raised ${plural(page.warnings.length, 'warning')}.`,
    ].filter((note) => note !== false);
  };
  return (
    <Show when={notes().length > 0}>
      <div class="note page-notice">
        <div class="row spread">
          <span>{notes().join(' ')}</span>
          <Show when={standing()!.isStaged}>
            <button onClick={() => promote(props.path)}>Promote</button>
          </Show>
          <Show when={standing()!.status !== 'archived'}>
            <a href="#/review">Decide</a>
          </Show>
        </div>
        <For each={standing()!.warnings}>
          {({ claim, text, kind, concern }) => (
            <p>
              “
              <PageLink page={props.path} claim={claim}>
                {truncate(text, 60)}
              </PageLink>
              ” is {kind}: {concern}
            </p>
          )}
        </For>
      </div>
    </Show>
  );
}
