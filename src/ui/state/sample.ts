import { call } from './engine';
import { go, routeOf } from './routes';
import { openBrowserWiki, tab } from './wikis';

const DOCUMENTS = ['Field Survey.pdf', 'annual-report.md', 'valley-guide.txt'];

async function fetchDocument(name: string): Promise<File> {
  return new File([await (await fetch(`sample/${encodeURIComponent(name)}`)).blob()], name);
}

/** Compiles the bundled documents through the real pipeline, into a wiki kept in the browser. */
export async function openSample(): Promise<void> {
  const [files] = await Promise.all([Promise.all(DOCUMENTS.map(fetchDocument)), openBrowserWiki('Sample')]);
  if (tab().state !== 'open') return;
  const sources = await Promise.all(files.map((file) => call('keep_source', { file, ifNameTaken: 'keep-both' })));
  await call('compile', { paths: sources.map(({ path }) => path), quoteMode: true });
  const { pages } = await call('list_pages', {});
  const page = pages.find(({ status }) => status === 'contradicted') ?? pages[0];
  if (page) go(routeOf(page));
}
