import { A } from '@solidjs/router';
import ChevronsUpDown from 'lucide-solid/icons/chevrons-up-down';
import { For, type JSX, Show } from 'solid-js';
import { SCREENS } from '../routes';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { closeWiki, tab } from '../state/wikis';
import { AddFilesButton } from './add-sources';
import { ModelBadge } from './model-badge';

const LISTED_PAGES = 300;

export function Navigation(): JSX.Element {
  const listed = query('list_pages', () => ({ limit: LISTED_PAGES }));
  return (
    <nav class="navigation" aria-label="Wiki">
      <button class="wiki-name quiet" title="Open another wiki" onClick={() => attempt(closeWiki)}>
        <img src="icon.svg" alt="" width="24" height="24" />
        <span>{tab().wiki?.name}</span>
        <ChevronsUpDown />
      </button>
      <AddFilesButton />
      <ul>
        <For each={SCREENS.filter(({ link }) => link)}>
          {({ path, link }) => (
            <li>
              <A href={path} end={path === '/'}>
                {link!.icon({})} {link!.name}
              </A>
            </li>
          )}
        </For>
      </ul>
      <div class="page-list">
        <Show when={listed()?.pages.length}>
          <h2>Pages</h2>
          <ul>
            <For each={listed()!.pages}>
              {(page) => (
                <li>
                  <A href={routeOf(page)} end>
                    <span dir="auto">{page.title}</span>
                    <Show when={page.status === 'contradicted'}>
                      <span class="dot" role="img" aria-label="Sources disagree" title="Sources disagree" />
                    </Show>
                  </A>
                </li>
              )}
            </For>
          </ul>
          <Show when={listed()!.pages.length === LISTED_PAGES}>
            <A href="/search">Search for more…</A>
          </Show>
        </Show>
      </div>
      <ModelBadge />
    </nav>
  );
}
