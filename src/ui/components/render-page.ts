import DOMPurify from 'dompurify';
import MarkdownIt from 'markdown-it';
import { baseName } from '../../engine/folder/paths';
import { inert } from '../../engine/markdown/inert';
import { type Splice, splice } from '../../engine/markdown/splice';
import type { ResultOf } from '../../engine/operations/table';
import { routeOf } from '../state/routes';

export type PageContent = ResultOf<'read_page'>;

// Private-use characters carry the claims' bounds through the Markdown parser.
const [OPEN, CITE, END, CLOSE] = ['\ue000', '\ue001', '\ue002', '\ue003'];
const SENTINELS = /[\ue000-\ue003]/g;

const markdown = new MarkdownIt({ linkify: true });
markdown.linkify.set({ fuzzyLink: false });
// An image's address can carry data out, so a remote one is a link that the reader may follow.
markdown.renderer.rules.image = (tokens, index) => {
  const { escapeHtml } = markdown.utils;
  return `<a href="${escapeHtml(String(tokens[index]!.attrGet('src')))}">Image: ${escapeHtml(tokens[index]!.content)}</a>`;
};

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
    .map(({ start, end, label, target, found }) => {
      const text = label || inert(baseName(target));
      return {
        start,
        end,
        insert: found
          ? `[${text}](#${routeOf(found)})`
          : `[${text}](#/search?q=${encodeURIComponent(target).replace(/[()]/g, '')} "No such page")`,
      };
    });
  const hidden = [{ start: 0, end: page.frontmatter.end }, ...page.citationLines].map((span) => ({
    ...span,
    insert: '',
  }));
  return splice(page.text.replace(SENTINELS, '\ufffd'), [...hidden, ...claims, ...links]).replace(
    /^<!--.*-->[ \t\r]*$/gm,
    '',
  );
}

/** A page as sanitised DOM. Claims and their citation buttons carry `data-claim`, an index into `page.claims`. */
export function renderPage(page: PageContent): DocumentFragment {
  const html = markdown
    .render(annotated(page))
    .replace(/\ue000(\d+)\ue002/g, '<span class="claim" data-claim="$1">')
    .replace(/\ue003/g, '</span>')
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
  for (const block of fragment.querySelectorAll('p, li, h1, h2, h3, h4, td')) block.setAttribute('dir', 'auto');
  for (const link of fragment.querySelectorAll('a:not([href^="#"])'))
    Object.assign(link, { target: '_blank', rel: 'noreferrer' });
  for (const quote of fragment.querySelectorAll('blockquote')) {
    const opening = quote.querySelector('p')?.firstChild;
    const [marker, kind] = /^\[!(\w+)\][+-]?\s*/.exec(opening?.nodeValue ?? '') ?? [];
    if (!marker) continue;
    opening!.nodeValue = opening!.nodeValue!.slice(marker.length);
    quote.dataset.callout = kind!.toLowerCase();
  }
  return fragment;
}
