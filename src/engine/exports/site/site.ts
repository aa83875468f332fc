/** A static site with no script. A citation leads to its quote, and on to everything that the wiki quotes from that source. */
import { escapeUTF8 } from 'entities';
import { append, groupBy } from '../../collections';
import { baseName, withoutExtension } from '../../folder/paths';
import { freePath } from '../../folder/safe-names';
import type { Citation } from '../../markdown/citations';
import { findSource } from '../../store/sources';
import { redactCredentials } from '../../text/secrets';
import { contentsOf, summaryOf } from '../contents';
import { citationLine, hrefFrom, isImage, portableBody } from '../portable';
import {
  attachmentsOf,
  citedSources,
  copyInto,
  type ExportedPage,
  type ExportFiles,
  linkedPages,
  type Snapshot,
} from '../snapshot';
import { graphSvg, MAX_NODES } from './graph';
import { anchorOf, documentHtml, toHtml } from './html';
import { STYLE } from './style';

interface Site extends Snapshot {
  /** Where each page's HTML is, by its path. */
  places: Map<string, string>;
  files: ExportFiles;
}

const sourcePlace = (source: string): string => `quotes/${source}.html`;
/** A browser would run a file of any other kind as a part of the site. */
const filePlace = (path: string): string =>
  `files/${path}${isImage(path) || /\.(pdf|docx|xlsx|pptx|epub|txt)$/i.test(path) ? '' : '.txt'}`;
const anchor = (href: string, text: string): string => `<a href="${escapeUTF8(href)}">${escapeUTF8(text)}</a>`;

function pageHtml(site: Site, page: ExportedPage, linking: ExportedPage[]): string {
  const place = site.places.get(page.path)!;
  const link = (path: string, heading?: string): string | undefined => {
    const target = site.places.get(path);
    if (target) return hrefFrom(place, target) + (heading ? `#${encodeURIComponent(anchorOf(heading))}` : '');
    return site.files.has(filePlace(path)) ? hrefFrom(place, filePlace(path)) : undefined;
  };
  const citation = (cited: Citation): string =>
    citationLine(cited, `${hrefFrom(place, sourcePlace(cited.source))}#${cited.label}`);
  const about = [page.type, page.status, ...page.tags].filter(Boolean).join(' · ');
  const backlinks = linking.map((other) => anchor(link(other.path)!, other.title));
  const body = [
    about && `<p class="about">${escapeUTF8(about)}</p>`,
    toHtml(portableBody(page, { link, citation })),
    backlinks.length > 0 && `<p class="about">Linked from ${backlinks.join(', ')}</p>`,
  ];
  return documentHtml(site.name, place, page.title, body.filter(Boolean).join('\n'));
}

function sourceHtml(site: Site, source: string, quotes: (Citation & { page: ExportedPage })[]): string {
  const place = sourcePlace(source);
  const facts = findSource(site.wiki.db, source)?.facts;
  const web = facts?.url && /^https?:\/\//.test(facts.url) ? redactCredentials(facts.url) : undefined;
  const original = site.files.has(filePlace(source)) ? hrefFrom(place, filePlace(source)) : web?.split('#')[0];
  const figure = ({ label, quote, name, fragment, page }: (typeof quotes)[number]): string => {
    const where = original ? anchor(original + (fragment && `#${fragment}`), name) : escapeUTF8(name);
    const on = anchor(hrefFrom(place, site.places.get(page.path)!), page.title);
    return `<figure id="${label}"><blockquote dir="auto">${escapeUTF8(quote)}</blockquote><figcaption>${where}, cited on ${on}</figcaption></figure>`;
  };
  const about = [facts?.authors.join(', '), facts?.date, 'The passages that this wiki quotes']
    .filter(Boolean)
    .join(' · ');
  const figures = quotes.toSorted((a, b) => a.firstLine - b.firstLine).map(figure);
  return documentHtml(
    site.name,
    place,
    facts?.title ?? baseName(source),
    [`<p class="about">${escapeUTF8(about)}</p>`, ...figures].join('\n'),
  );
}

export async function render(snapshot: Snapshot): Promise<ExportFiles> {
  const { name, pages, options } = snapshot;
  const site: Site = { ...snapshot, places: new Map(), files: new Map([['index.html', '']]) };
  const { places, files } = site;
  const taken = new Set<string>();
  const linking = new Map<string, ExportedPage[]>();
  for (const page of pages) {
    const place = freePath(`pages/${withoutExtension(page.path).replace(/^wiki\//, '')}.html`, (path) =>
      taken.has(path.toLowerCase()),
    );
    taken.add(place.toLowerCase());
    places.set(page.path, place);
    for (const target of linkedPages(snapshot, page)) append(linking, target, page);
  }
  // A site is made to be published, so whole originals go into it only when they are asked for.
  const attachments = attachmentsOf(snapshot);
  await copyInto(
    files,
    snapshot,
    options.originals ? [...attachments, ...citedSources(snapshot)] : attachments.filter(isImage),
    filePlace,
  );

  for (const page of pages) files.set(places.get(page.path)!, pageHtml(site, page, linking.get(page.path) ?? []));
  const quotes = pages.flatMap((page) => [...page.parsed.citations.values()].map((cited) => ({ ...cited, page })));
  for (const [source, cited] of groupBy(quotes, ({ source }) => source))
    files.set(sourcePlace(source), sourceHtml(site, source, cited));

  const hrefOf = (path: string): string => hrefFrom('', places.get(path)!);
  const contents = toHtml(contentsOf(snapshot, ({ path }) => hrefOf(path), '##', ': '));
  const cut = pages.length > MAX_NODES ? `<p class="about">The ${MAX_NODES} pages with the most links.</p>` : '';
  return files
    .set(
      'index.html',
      documentHtml(name, 'index.html', name, `<p class="about">${summaryOf(snapshot)}</p>\n${contents}`),
    )
    .set('graph.html', documentHtml(name, 'graph.html', 'Graph', cut + graphSvg(snapshot, hrefOf)))
    .set('style.css', STYLE);
}
