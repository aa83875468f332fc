import { useParams } from '@solidjs/router';
import { createEffect, For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { type PageContent, renderPage } from '../components/render-page';
import { Screen } from '../components/screen';
import { evidence, showEvidence } from '../state/evidence';
import { query } from '../state/query';
import { pathInRoute, routeOf } from '../state/routes';

function Body(props: { page: PageContent }): JSX.Element {
  const openClaim = ({ target }: MouseEvent): void => {
    const element = (target as Element).closest<HTMLElement>('a, [data-claim]');
    const claim = props.page.claims[Number(element?.dataset.claim)];
    if (claim && (element!.matches('button') || getSelection()?.isCollapsed)) {
      showEvidence({ claim, quotations: claim.evidence, selected: Number(element!.dataset.evidence ?? 0) });
    }
  };
  const fill = (body: HTMLElement): void => {
    createEffect(() => body.replaceChildren(renderPage(props.page)));
    createEffect(() => {
      const index = props.page.claims.findIndex(({ id }) => id === evidence()?.claim?.id);
      for (const element of body.querySelectorAll('.selected')) element.classList.remove('selected');
      body.querySelector(`[data-claim="${index}"]`)?.classList.add('selected');
    });
  };
  return <div class="prose" ref={fill} onClick={openClaim} />;
}

function Facts(props: { page: PageContent }): JSX.Element {
  const field = (key: string): string | undefined => {
    const value = props.page.frontmatter.data[key];
    return typeof value === 'string' ? value : undefined;
  };
  const sources = (): number =>
    new Set(props.page.claims.flatMap((claim) => claim.evidence.map(({ source }) => source))).size;
  return (
    <div class="row">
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

export default function PageScreen(): JSX.Element {
  const params = useParams();
  const page = query('read_page', () => ({ path: pathInRoute(params.path) }));
  return (
    <Screen
      title={page()?.title ?? (page.failure() ? 'No such page' : '')}
      failure={page.failure()}
      lede={<Show when={page()}>{(shown) => <Facts page={shown()} />}</Show>}
    >
      <Show when={page()}>
        {(shown) => (
          <>
            <Body page={shown()} />
            <Show when={shown().backlinks.length > 0}>
              <footer>
                <h2>Linked from</h2>
                <ul class="row chips">
                  <For each={shown().backlinks}>
                    {(link) => (
                      <li>
                        <a href={`#${routeOf(link)}`}>{link.title}</a>
                      </li>
                    )}
                  </For>
                </ul>
              </footer>
            </Show>
          </>
        )}
      </Show>
    </Screen>
  );
}
