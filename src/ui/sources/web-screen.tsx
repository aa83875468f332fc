import { createSignal, For, type JSX, Show } from 'solid-js';
import type { WebResult } from '../../engine/sources/web/web-search';
import { plural } from '../../engine/text/words';
import { onFields } from '../components/form';
import { Problem } from '../components/problem';
import { Screen } from '../components/screen';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import { createWork } from '../state/work';
import { AddLinkButton } from './add-sources';
import { addSources } from './adding';
import { bookmarklet } from './bookmarklet';

function WebSearch(props: { address: string }): JSX.Element {
  const [results, setResults] = createSignal<WebResult[]>();
  const searching = createWork();
  const [chosen, setChosen] = createSignal<string[]>([]);
  const search = ({ query: words = '' }: Fields): Promise<void> =>
    searching.run(async () => {
      setChosen([]);
      setResults((await call('search_web', { query: words })).results);
    });
  const add = (): void => {
    attempt(() => addSources(chosen().map((url) => ({ url }))));
    setChosen([]);
  };
  return (
    <>
      <form class="row one-line" onSubmit={onFields(search)}>
        <input
          name="query"
          type="search"
          required
          maxlength="400"
          aria-label="Search the web"
          placeholder={`Search with ${new URL(props.address).host}`}
        />
        <button class="primary" disabled={searching.isBusy()}>
          Search
        </button>
      </form>
      <Problem of={searching.failure()} />
      <Show when={results()}>
        <ul class="list">
          <For each={results()} fallback={<li class="muted">Nothing was found.</li>}>
            {({ title, url, snippet }) => (
              <li>
                <label>
                  <input
                    type="checkbox"
                    checked={chosen().includes(url)}
                    onChange={({ currentTarget }) =>
                      setChosen(currentTarget.checked ? [...chosen(), url] : chosen().filter((other) => other !== url))
                    }
                  />
                  <strong dir="auto">{title}</strong>
                </label>
                <p dir="auto">
                  <a href={url} target="_blank" rel="noreferrer">
                    {new URL(url).host}
                  </a>{' '}
                  · {snippet}
                </p>
              </li>
            )}
          </For>
        </ul>
        <button disabled={chosen().length === 0} onClick={add}>
          Add {plural(chosen().length, 'result')}
        </button>
      </Show>
    </>
  );
}

export default function WebScreen(): JSX.Element {
  const settings = query('get_intake_settings', () => ({}));
  const explain = (event: MouseEvent): void => {
    event.preventDefault();
    toast({ message: 'Drag it to your bookmarks bar, and click it there on the page that you want.' });
  };
  return (
    <Screen title="Add from the web" lede="Each page is kept as a dated snapshot, which you can refresh.">
      <AddLinkButton />
      <h2>Search</h2>
      <Show
        when={settings()?.search}
        fallback={
          <p class="muted">
            Web search is off. Enter a Tavily key or a SearXNG address in{' '}
            <a href="#/settings?heading=Images">Settings</a>.
          </p>
        }
      >
        {(search) => <WebSearch address={search().address} />}
      </Show>
      <h2>Send the page that you are reading</h2>
      <p class="muted">
        Most sites do not let other sites read them. Drag this button to your bookmarks bar, and click it on any page,
        also behind a login. The page, or the part that you selected, then waits under Sources.
      </p>
      <a class="bookmarklet" href={bookmarklet()} onClick={explain}>
        Send to Ibid
      </a>
      <p class="muted">On Android, install Ibid and choose it in the share sheet.</p>
    </Screen>
  );
}
