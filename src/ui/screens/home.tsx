import { For, type JSX, Show } from 'solid-js';
import { LAYOUT } from '../../engine/folder/layout';
import { plural } from '../../engine/text/words';
import { AddFilesButton, PasteButton } from '../components/add-sources';
import { compileModel } from '../components/model-badge';
import { Screen } from '../components/screen';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { tab } from '../state/wikis';

const SHOWN_PAGES = 24;

export function Home(): JSX.Element {
  const status = query('status', () => ({}));
  const listed = query('list_pages', () => ({ limit: SHOWN_PAGES }));
  const model = compileModel();
  const counts = ({ pages, claims, sources, disputes }: NonNullable<ReturnType<typeof status>>): string =>
    [
      plural(pages, 'page'),
      plural(claims, 'cited claim'),
      plural(sources, 'source'),
      ...(disputes ? [plural(disputes, 'dispute')] : []),
    ].join(' · ');
  return (
    <Screen
      title={tab().wiki?.name ?? ''}
      failure={status.failure()}
      lede={<Show when={status()?.pages}>{counts(status()!)}</Show>}
    >
      <Show when={tab().wiki?.inBrowser}>
        <p class="note">
          This wiki is kept in this browser's private storage, not in a folder. Clearing this site's data deletes it.
        </p>
      </Show>
      <Show when={listed()?.pages.length === 0}>
        <section class="empty">
          <h2>Drop documents here</h2>
          <p>Each one is kept as it is, read whole, and compiled into cited pages.</p>
          <div class="row">
            <AddFilesButton />
            <PasteButton />
          </div>
        </section>
      </Show>
      <ul class="cards">
        <For each={listed()?.pages}>
          {(page) => (
            <li>
              <a href={`#${routeOf(page)}`} dir="auto">
                <strong>{page.title}</strong>
                <span>{page.summary}</span>
                <Show when={page.status === 'contradicted'}>
                  <span class="badge warn">Sources disagree</span>
                </Show>
              </a>
            </li>
          )}
        </For>
      </ul>
      <Show when={status()?.claims}>
        <p class="row">
          <a href={`#${routeOf({ path: LAYOUT.overview })}`}>Overview</a>
          <a href={`#${routeOf({ path: LAYOUT.index })}`}>Index of all pages</a>
        </p>
      </Show>
      <Show when={status() && !model()}>
        <p class="note">
          <strong>Quote mode.</strong> With no model, pages are made of the sources' own sentences.{' '}
          <a href="#/settings">Choose a model</a>, on this device or with your own key, to have them written as
          articles.
        </p>
      </Show>
    </Screen>
  );
}
