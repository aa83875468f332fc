import { IbidError } from '../errors';
import { searchAddress, searchWeb, type WebResult } from '../sources/web/web-search';
import type { Source } from '../store/sources';
import { foldSpace, truncate } from '../text/words';
import { keepApproved, priceThenCompile } from './ingest';
import { numbered, pick } from './items';
import type { Step, Tool } from './workflow';

const RESULTS = 5;

/** Tools that search the web and add a result. The user approves each query and each address before it is sent. */
export async function webTools(
  step: Step,
  afterAdding: (source: Source) => string | Promise<string>,
): Promise<Record<'search_web' | 'add_result', Tool> | string> {
  const { wiki, signal } = step;
  const address = await searchAddress(wiki.preferences);
  if (!address) return 'Web search is not set up. Choose a service in Settings.';
  let results: WebResult[] = [];
  return {
    search_web: {
      description: 'search the web. text: a few keywords.',
      async run({ text }) {
        const query = foldSpace(text);
        if (!query) throw new IbidError('bad_call', 'Give keywords as text.');
        await step.permit({ title: 'Search the web?', detail: `These words go to ${address}:`, items: [query] });
        results = (await searchWeb(wiki.preferences, query, signal)).slice(0, RESULTS);
        if (results.length === 0) throw new IbidError('not_found', 'The search found nothing.');
        return numbered(results.map(({ title, url, snippet }) => `${title} (${url}): ${truncate(snippet, 160)}`));
      },
    },
    add_result: {
      description: 'fetch a search result and compile it into the wiki. item: its number in the latest search.',
      async run({ item }) {
        const { title, url } = pick(results, item);
        await step.permit({
          title: 'Fetch this page?',
          detail: `“${truncate(title, 120)}” is fetched from this address and stored as a source:`,
          items: [url],
        });
        const source = await keepApproved(step, url);
        await priceThenCompile(step, [source]);
        step.note(`Added ${source.path}, from ${url}`);
        return afterAdding(source);
      },
    },
  };
}
