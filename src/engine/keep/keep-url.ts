/** Web pages as sources: each is a dated snapshot in `sources/`, which can be taken again. */
import { IbidError } from '../errors';
import { baseName, extensionOf, withoutExtension } from '../folder/paths';
import { decodePath } from '../markdown/citations';
import { addressOf } from '../sources/web/address';
import { fetchPage } from '../sources/web/fetch-page';
import { refuseIfNoArticle } from '../sources/web/no-article';
import type { Snapshot } from '../sources/web/snapshot';
import { readSourceText } from '../store/source-text';
import { findSource, listSources, type Source } from '../store/sources';
import { truncate } from '../text/words';
import { today, type Wiki } from '../wiki';
import { keepCopy, type KeepOptions } from './keep';
import { type Original, readOriginal, type ReadOptions } from './read-original';

type Page = Snapshot & { original: Original };

export interface Refresh {
  source: Source;
  changed: boolean;
  /** The extracted text, as it was and as it is. */
  before: string;
  after: string;
}

async function readSnapshot(wiki: Wiki, url: URL, snapshot: Snapshot, options: ReadOptions): Promise<Page> {
  const stem =
    withoutExtension(decodePath(baseName(url.pathname.replace(/\/$/, '')))) || url.hostname.replaceAll('.', '-');
  const facts = { ...snapshot.facts, ...options.facts, url: url.href, fetched: today(wiki) };
  const original = await readOriginal(
    wiki,
    snapshot.body,
    snapshot.extension ? `${stem}.${snapshot.extension}` : stem,
    { ...options, facts },
  );
  if (/^(markdown|text)$/.test(original.facts.format)) refuseIfNoArticle(original, url.href);
  return { ...snapshot, original };
}

function fetchOriginal(wiki: Wiki, url: URL, options: ReadOptions): Promise<Page> {
  return fetchPage(wiki.preferences, url, (snapshot) => readSnapshot(wiki, url, snapshot, options), options);
}

/** `known` is the earlier snapshot that this one replaces. */
async function store(
  wiki: Wiki,
  { body, extension, original }: Page,
  known: Source | undefined,
  options: KeepOptions,
): Promise<Refresh> {
  const { title, fetched } = original.facts;
  const before = known ? (await readSourceText(wiki.folder, known.text)).text : '';
  const texts = { before, after: original.text };
  if (known && before === original.text) {
    if (known.facts.fetched !== fetched) {
      await wiki.writer.change({ reason: `Check ${baseName(known.path)}`, actor: options.actor }, (workspace) => {
        workspace.events.push({
          type: 'kept',
          source: known.path,
          hash: known.hash,
          text: known.text,
          facts: { ...known.facts, fetched },
        });
      });
    }
    return { source: findSource(wiki.db, known.path)!, changed: false, ...texts };
  }
  const isSameKind = known && (!extension || extensionOf(known.path) === extension);
  const name = isSameKind
    ? baseName(known.path)
    : truncate(title, 80).replace(/…$/, '') + (extension && `.${extension}`);
  const source = await keepCopy(wiki, body, name, {
    ...options,
    original,
    ifNameTaken: isSameKind ? 'replace' : 'keep-both',
  });
  return { source, changed: true, ...texts };
}

/** Stores nothing. */
export async function readUrl(
  wiki: Wiki,
  url: string,
  options: ReadOptions,
): Promise<{ url: string; title: string; text: string }> {
  const { text, facts } = (await fetchOriginal(wiki, addressOf(url), { ...options, ocr: 'off' })).original;
  return { url: facts.url!, title: facts.title, text };
}

/** Keeps a page without compiling it. One that was kept before is replaced if its text has changed. */
export async function keepUrl(wiki: Wiki, given: string, options: KeepOptions): Promise<Source> {
  const url = addressOf(given);
  const page = await fetchOriginal(wiki, url, options);
  const known = listSources(wiki.db).find(
    ({ facts, state }) => facts.url === url.href && facts.fetched && state !== 'missing',
  );
  return (await store(wiki, page, known, options)).source;
}

/** Keeps the HTML that the bookmarklet sent, with no request. It may be a selection, so it replaces nothing. */
export async function keepClip(wiki: Wiki, url: string, html: Blob, options: KeepOptions): Promise<Source> {
  const page = await readSnapshot(wiki, addressOf(url), { body: html, extension: 'html' }, options);
  return (await store(wiki, page, undefined, options)).source;
}

/** If the page cannot be fetched, the snapshot stays as it is. */
export async function refreshSource(wiki: Wiki, path: string, options: KeepOptions): Promise<Refresh> {
  const known = findSource(wiki.db, path);
  if (!known?.facts.url || !known.facts.fetched)
    throw new IbidError('not_found', `${path} is not a snapshot of a web page.`);
  const page = await fetchOriginal(wiki, addressOf(known.facts.url), options);
  return store(wiki, page, known.state === 'missing' ? undefined : known, options);
}
