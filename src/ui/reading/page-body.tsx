import { createEffect, type JSX } from 'solid-js';
import { decodePath } from '../../engine/markdown/citations';
import { evidence, showEvidence } from '../state/evidence';
import { evidenceOf } from './claims';
import { enrich } from './enrich';
import { findHeading } from './headings';
import { type PageContent, renderPage } from './render-page';
import './rich-text.css';

/** The address bar's fragment is the route, so a link within the page scrolls and leaves it alone. */
function follow(event: MouseEvent & { currentTarget: HTMLElement }): void {
  const element = (event.target as Element).closest<HTMLElement>('a, [data-claim]');
  const anchor = /^#(?!\/)(.*)/.exec(element?.getAttribute('href') ?? '')?.[1];
  if (anchor !== undefined) {
    event.preventDefault();
    const body = event.currentTarget;
    (body.querySelector(`[id="${CSS.escape(anchor)}"]`) ?? findHeading(body, decodePath(anchor)))?.scrollIntoView();
  }
  const cited = evidenceOf(element);
  if (cited && (element!.matches('button') || getSelection()?.isCollapsed)) showEvidence(cited);
}

/** A page's text, in which a click on a claim opens its evidence. */
export function PageBody(props: { page: PageContent; onRendered?: (body: HTMLElement) => void }): JSX.Element {
  const fill = (body: HTMLElement): void => {
    createEffect(() => {
      body.replaceChildren(renderPage(props.page));
      void enrich(body, props.page.path);
      props.onRendered?.(body);
    });
    createEffect(() => {
      const id = props.page.claims.find((claim) => claim.id === evidence()?.claim?.id)?.id;
      for (const element of body.querySelectorAll('.selected')) element.classList.remove('selected');
      if (id) body.querySelector(`[data-id="${CSS.escape(id)}"]`)?.classList.add('selected');
    });
  };
  const language = (): string | undefined => {
    const { lang } = props.page.frontmatter.data;
    return typeof lang === 'string' ? lang : undefined;
  };
  return <div class="prose" lang={language()} ref={fill} onClick={follow} />;
}
