import Defuddle from 'defuddle';
import { foldSpace } from '../../text/words';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { authorsIn, dateIn, doiIn } from '../facts';
import { addHtml } from '../html/blocks';
import { parseHtml } from '../html/parse';
import { checkSize, LIMITS } from '../limits';
import { isWebAddress } from '../web/address';
import { refuseIfNoArticle } from '../web/no-article';

const DECLARABLE = [
  'cp1250',
  'cp1253',
  'cp1254',
  'cp1257',
  'iso8859-1',
  'iso8859-2',
  'iso8859-7',
  'iso8859-9',
  'koi8-r',
];

/** Scholarly pages describe themselves in `citation_` tags. */
function metaValues(page: Document, name: string): string[] {
  return [...page.querySelectorAll(`meta[name="${name}"]`)].flatMap((meta) => meta.getAttribute('content') ?? []);
}

function addressOf(page: Document, html: string): string | undefined {
  const saved = /<!-- saved from url=\(\d+\)(\S+)/.exec(html.slice(0, 2000))?.[1];
  const given = saved ?? page.querySelector('link[rel="canonical"]')?.getAttribute('href') ?? '';
  return isWebAddress(given) ? given : undefined;
}

export function read(bytes: Uint8Array, options: ExtractOptions): Extracted {
  checkSize(options.name, bytes.length, LIMITS.markupBytes);
  const html = decodeText(bytes, options.name, DECLARABLE);
  const page = parseHtml(html, options.name);
  const url = options.url ?? addressOf(page, html);
  const [authors, [published], [doi]] = ['author', 'publication_date', 'doi'].map((name) =>
    metaValues(page, `citation_${name}`),
  ) as [string[], string[], string[]];
  const asksForPassword = !!page.querySelector('input[type="password"]');
  const headings = [...page.querySelectorAll('h1, h2')].slice(0, 8).map(({ textContent }) => foldSpace(textContent));
  // On a wiki, the dates and names that look like a byline are those of the article's subject.
  const isWiki = !!page.querySelector('.mw-parser-output, #mw-content-text');

  // The two parts of a browser's DOM that defuddle needs and linkedom lacks.
  Object.assign(page, { styleSheets: [] });
  const article = new Defuddle(page, {
    url: url ?? 'about:blank',
    useAsync: false,
    removeImages: true,
    removeSmallImages: false,
  }).parse();
  // A page's title often carries the site's name, which its heading leaves out.
  const heading = headings.find(
    (text) =>
      text.length > 3 && article.title.startsWith(text) && /^\s*[-|–—_·]/.test(article.title.slice(text.length)),
  );
  const title = heading ?? (article.title || headings[0]);
  const byline = isWiki
    ? []
    : authorsIn(article.author.replace(/^(written )?by | edited by .*/gi, '')).filter(
        (name) => !/\b(view|profile|follow)\b/i.test(name),
      );
  const builder = new TextBuilder(true);
  builder.add('heading', title ?? '', { level: 1 });
  addHtml(builder, parseHtml(article.content, options.name).body, (_heading, level) => Math.max(2, level));
  const extracted = builder.build({
    title,
    url,
    authors: authors.length > 0 ? authors : byline,
    date: dateIn(published?.replaceAll('/', '-') ?? (isWiki ? '' : article.published)),
    doi: doiIn(doi),
  });
  refuseIfNoArticle(extracted, options.url ?? options.name, { asksForPassword, hasScripts: /<script/i.test(html) });
  return extracted;
}
