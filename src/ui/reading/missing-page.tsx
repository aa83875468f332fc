import { Navigate, useLocation } from '@solidjs/router';
import { type JSX, Match, Switch } from 'solid-js';
import { baseName, isMarkdown, stemOf } from '../../engine/folder/paths';
import { query } from '../state/query';
import { routeOf, searchRouteOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { createPage } from './page-actions';

/** Follows a page that was renamed, or that the address names by its title. Otherwise it offers to write it. */
export function MissingPage(props: { path: string }): JSX.Element {
  const location = useLocation();
  const resolved = query('resolve_link', () => ({ target: props.path }));
  const name = (): string => (isMarkdown(props.path) ? stemOf(props.path) : baseName(props.path));
  return (
    <Switch>
      <Match when={resolved()?.found?.path !== props.path && resolved()?.found}>
        {(found) => <Navigate href={routeOf(found()) + location.search} />}
      </Match>
      <Match when={resolved()}>
        <section class="empty">
          <h2>
            Nothing is called “<bdi>{name()}</bdi>” yet
          </h2>
          <p>Write the page yourself, or see what the wiki says about it elsewhere.</p>
          <div class="row">
            <button class="primary" onClick={() => attempt(() => createPage(name()))}>
              Create this page
            </button>
            <a class="button" href={`#${searchRouteOf(name())}`}>
              Search for it
            </a>
          </div>
        </section>
      </Match>
    </Switch>
  );
}
