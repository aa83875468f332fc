/** The one way from Markdown to the screen. What it returns runs nothing and loads nothing. */
import DOMPurify from 'dompurify';
import { baseName } from '../../engine/folder/paths';
import { encodePath } from '../../engine/markdown/citations';
import { inert } from '../../engine/markdown/inert';
import { type Splice, splice } from '../../engine/markdown/splice';
import type { ResultOf } from '../../engine/operations/table';
import { routeOf } from '../state/routes';
import { bindClaim } from './claims';
import { parser } from './parser';

export type PageContent = ResultOf<'read_page'>;

const LONG_LIST = 200;

// Private-use characters carry the claims' bounds through the Markdown parser.
const [OPEN, CITE, END, CLOSE] = ['\ue000', '\ue001', '\ue002', '\ue003'];
const SENTINELS = /[\ue000-\ue003]|&#0*5734[4-7];|&#x0*e00[0-3];/gi;

function linkMarkdown({ label, target, heading, embed, found }: PageContent['links'][number]): string {
  const text = label || inert(baseName(target) + (heading ? ` › ${heading}` : ''));
  if (embed) return `![${text}](${encodePath(target)} "${encodePath(heading ?? '')}")`;
  return found
    ? `[${text}](#${routeOf(found, { heading })})`
    : `[${text}](#${routeOf({ path: target })} "No such page")`;
}

function annotated(page: PageContent): string {
  let citations = 0;
  const claims = page.claims.flatMap(({ start, end, markers, isBlock, evidence }, index): Splice[] => {
    const cites = evidence.map((_citation, at) => `${CITE}${index},${at},${++citations}${END}`).join('');
    const opening = { start, end: start, insert: `${OPEN}${index}${END}` };
    const closing = {
      start: isBlock ? markers[0]!.start : end,
      end: markers.at(-1)!.end,
      insert: (isBlock ? '' : CLOSE) + cites,
    };
    return isBlock ? [closing] : [opening, closing];
  });
  const links = page.links
    .filter(({ start }) => start >= page.frontmatter.end)
    .map((link) => ({ start: link.start, end: link.end, insert: linkMarkdown(link) }));
  const hidden = [{ start: 0, end: page.frontmatter.end }, ...page.citationLines].map((span) => ({
    ...span,
    insert: '',
  }));
  const text = page.text.replace(SENTINELS, ({ length }) => '\ufffd'.repeat(length));
  return splice(text, [...hidden, ...claims, ...links]);
}

/** `> [!tip] Title` gets its kind, and its title on a line of its own. With `-` or `+` after the kind, it folds. */
function shapeCallout(quote: HTMLElement): void {
  const paragraph = quote.querySelector(':scope > p:first-child');
  const opening = paragraph?.firstChild;
  const [marker, kind, fold, title] = /^\[!([\w-]+)\]([+-]?)[ \t]*(.*)\n?/.exec(opening?.nodeValue ?? '') ?? [];
  if (!marker) return;
  opening!.nodeValue = opening!.nodeValue!.slice(marker.length);
  quote.dataset.callout = kind!.toLowerCase();
  const heading = document.createElement(fold ? 'summary' : 'p');
  heading.append(title!);
  // The title may go on through links and emphasis, up to the first line end.
  while (!marker.endsWith('\n') && paragraph!.firstChild) {
    const node = paragraph!.firstChild;
    const lineEnd = node instanceof Text ? node.data.indexOf('\n') : -1;
    if (lineEnd >= 0) (node as Text).splitText(lineEnd);
    heading.append(node);
    if (lineEnd >= 0) break;
  }
  if (!paragraph!.textContent.trim() && !paragraph!.firstElementChild) paragraph!.remove();
  // Ibid's own callouts open with a line that introduces their list.
  if (!fold && !heading.textContent && paragraph!.textContent.endsWith(':') && paragraph!.parentNode) {
    paragraph!.className = 'callout-title';
    return;
  }
  if (!heading.textContent) heading.append(kind![0]!.toUpperCase() + kind!.slice(1).toLowerCase());
  heading.className = 'callout-title';
  quote.prepend(heading);
  if (!fold) return;
  const details = Object.assign(document.createElement('details'), { open: fold === '+' });
  details.append(...quote.childNodes);
  quote.append(details);
}

/** A page as sanitised DOM. Formulas, diagrams and embeds are plain text until `enrich` draws them. */
export function renderPage(page: PageContent): DocumentFragment {
  const html = parser
    .render(annotated(page))
    .replace(/\ue000(\d+)\ue002/g, '<span class="claim" data-claim="$1">')
    .replace(/\ue003/g, '</span>')
    .replace(/(\ue001[\d,]+\ue002)+/g, '<span class="cites">$&</span>')
    .replace(
      /\ue001(\d+),(\d+),(\d+)\ue002/g,
      '<button class="cite" data-claim="$1" data-evidence="$2" aria-label="Citation $3">$3</button>',
    );
  const fragment = DOMPurify.sanitize(html, {
    RETURN_DOM_FRAGMENT: true,
    USE_PROFILES: { html: true },
    FORBID_TAGS: ['img', 'style', 'form'],
  })!;

  if (fragment.firstElementChild?.matches('h1') && fragment.firstElementChild.textContent === page.title)
    fragment.firstElementChild.remove();
  for (const element of fragment.querySelectorAll<HTMLElement>('[data-claim]'))
    bindClaim(element, page.claims[Number(element.dataset.claim)]!);
  for (const link of fragment.querySelectorAll('a:not([href^="#"])'))
    Object.assign(link, { target: '_blank', rel: 'noreferrer' });
  for (const scrolling of fragment.querySelectorAll<HTMLElement>('pre, table, .formula.display'))
    scrolling.tabIndex = 0;
  for (const list of fragment.querySelectorAll('ul')) if (list.childElementCount > LONG_LIST) list.className = 'long';
  for (const quote of fragment.querySelectorAll('blockquote')) shapeCallout(quote);
  // Each block takes its direction from its own first letter. A callout's English title has no say in it.
  for (const block of [...fragment.children, ...fragment.querySelectorAll('.callout-title')])
    block.setAttribute('dir', block.matches('pre') ? 'ltr' : 'auto');
  return fragment;
}
