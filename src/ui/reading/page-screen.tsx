import { useParams, useSearchParams } from '@solidjs/router';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import Pencil from 'lucide-solid/icons/pencil';
import { createEffect, createMemo, createSignal, For, type JSX, on, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { Menu } from '../components/menu';
import { Outline } from '../components/outline';
import { Screen } from '../components/screen';
import { DecisionNotice } from '../knowledge/grounds';
import { PageNotice } from '../review/page-notice';
import { showEvidence } from '../state/evidence';
import { query } from '../state/query';
import { editRouteOf, pathInRoute, routeOf } from '../state/routes';
import { evidenceOf } from './claims';
import { findHeading } from './headings';
import { LocalGraph } from './local-graph';
import { MissingPage } from './missing-page';
import { PageBody } from './page-body';
import { PageMenuItems } from './page-menu';
import { RelatedPages } from './related-pages';
import type { PageContent } from './render-page';
import './page.css';

const [showsConfidence, setShowsConfidence] = createSignal(false);

function Facts(props: { page: PageContent }): JSX.Element {
  const field = (key: string): string | undefined => {
    const value = props.page.frontmatter.data[key];
    return typeof value === 'string' ? value : undefined;
  };
  const sources = (): number =>
    new Set(props.page.claims.flatMap((claim) => claim.evidence.map(({ source }) => source))).size;
  return (
    <div class="row">
      <Show when={field('type')}>
        <span class="badge">{field('type')}</span>
      </Show>
      <Show when={field('status') && field('status') !== 'active'}>
        <span class="badge warn">{field('status')}</span>
      </Show>
      <span>
        {sources() > 0
          ? `${plural(props.page.claims.length, 'claim')} from ${plural(sources(), 'source')}. Click a sentence to see its evidence.`
          : props.page.path}
      </span>
    </div>
  );
}

function Properties(props: { page: PageContent }): JSX.Element {
  const shown = (value: unknown): string =>
    Array.isArray(value)
      ? value.map(shown).join(', ')
      : typeof value === 'string'
        ? value
        : JSON.stringify(value ?? '');
  return (
    <details class="properties">
      <summary>Properties</summary>
      <dl>
        <For each={[['file', props.page.path], ...Object.entries(props.page.frontmatter.data)]}>
          {([key, value]) => (
            <>
              <dt>{key}</dt>
              <dd dir="auto">{shown(value ?? '')}</dd>
            </>
          )}
        </For>
      </dl>
    </details>
  );
}

function Article(props: { page: PageContent; path: string }): JSX.Element {
  const [at] = useSearchParams<{ heading: string; claim: string }>();
  const [body, setBody] = createSignal<HTMLElement>();
  const [headings, setHeadings] = createSignal<HTMLElement[]>([]);
  const onRendered = (element: HTMLElement): void => {
    setBody(element);
    setHeadings([...element.querySelectorAll<HTMLElement>(':scope > :is(h1, h2, h3)')]);
  };
  createEffect(
    on([body, () => at.heading, () => at.claim], ([within, heading, id]) => {
      const claim = id ? within?.querySelector<HTMLElement>(`[data-id="${CSS.escape(id)}"]`) : undefined;
      if (claim) showEvidence(evidenceOf(claim));
      (claim ?? (within && heading ? findHeading(within, heading) : undefined))?.scrollIntoView({
        block: claim ? 'center' : 'start',
      });
    }),
  );
  return (
    <>
      <Outline route={routeOf({ path: props.path })} headings={headings()} />
      <Show when={props.page.frontmatter.error}>
        <p class="note bad">This page's frontmatter cannot be read: {props.page.frontmatter.error}</p>
      </Show>
      <DecisionNotice path={props.path} />
      <PageNotice path={props.path} />
      <Show when={showsConfidence() && props.page.claims.length > 0}>
        <p class="row confidence-key">
          Confidence:
          <For each={['high', 'medium', 'low']}>{(level) => <span data-confidence={level}>{level}</span>}</For>
        </p>
      </Show>
      <div classList={{ 'shows-confidence': showsConfidence() }}>
        <PageBody page={props.page} onRendered={onRendered} />
      </div>
      <Show when={!props.page.text.slice(props.page.frontmatter.end).trim()}>
        <p class="note">
          This page is empty. <a href={`#${editRouteOf(props.path)}`}>Write something</a>, or add a source about it.
        </p>
      </Show>
      <footer>
        <LocalGraph path={props.path} />
        <RelatedPages path={props.path} />

        <Properties page={props.page} />
      </footer>
    </>
  );
}

export default function PageScreen(): JSX.Element {
  const params = useParams();
  const page = query('read_page', () => ({ path: pathInRoute(params.path), withBacklinks: false }));
  const isMissing = (): boolean => page.failure()?.code === 'not_found';
  const shownPath = createMemo(() => page()?.path);
  return (
    <Screen
      title={page()?.title ?? (isMissing() ? 'No such page' : page.failure() ? 'This page cannot be read' : '')}
      failure={isMissing() ? undefined : page.failure()}
      lede={<Show when={page()}>{(shown) => <Facts page={shown()} />}</Show>}
      actions={
        <Show when={page()}>
          {(shown) => (
            <>
              <a class="button icon" href={`#${editRouteOf(shown().path)}`} aria-label="Edit" title="Edit (E)">
                <Pencil />
              </a>
              <Menu label="Page actions" class="icon" face={<Ellipsis />}>
                <button onClick={() => setShowsConfidence(!showsConfidence())}>
                  {showsConfidence() ? 'Hide' : 'Show'} each claim's confidence
                </button>
                <PageMenuItems page={shown()} />
              </Menu>
            </>
          )}
        </Show>
      }
    >
      <Show when={isMissing() && !page.isLoading() && pathInRoute(params.path)} keyed>
        {(path) => <MissingPage path={path} />}
      </Show>
      <Show when={page()}>
        {(shown) => (
          <Show when={shownPath()} keyed>
            {(path) => <Article page={shown()} path={path} />}
          </Show>
        )}
      </Show>
    </Screen>
  );
}
