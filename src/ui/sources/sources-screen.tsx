import Globe from 'lucide-solid/icons/globe';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { ShowMore } from '../components/paged-list';
import { Screen } from '../components/screen';
import { compileModel } from '../shell/model-badge';
import { isBusy } from '../state/jobs';
import { query } from '../state/query';
import { go, sourceHrefOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { AddFilesButton, AddFolderButton, AddLinkButton, PasteButton } from './add-sources';
import { addSources, compileSources, isAdding } from './adding';
import { ShareInbox } from './share-inbox';
import { SourceState } from './source-state';

const AT_ONCE = 50;
/** A shorter list needs no filter. */
const FEW = 10;

export default function SourcesScreen(): JSX.Element {
  const [words, setWords] = createSignal('');
  const [limit, setLimit] = createSignal(AT_ONCE);
  const listed = query('list_sources', () => ({ containing: words(), limit: limit() }));
  const model = compileModel();
  const quoted = (): string[] => listed()?.quoted ?? [];
  const refusal = (path: string): string | undefined => listed()?.refused.find((file) => file.path === path)?.reason;
  const add = (paths: string[], preview: boolean = false): void =>
    attempt(() =>
      addSources(
        paths.map((path) => ({ path })),
        { preview },
      ),
    );
  const waiting = (): string[] => listed()?.waiting ?? [];
  const isFilterable = createMemo<boolean>((was) => was || (listed()?.total ?? 0) > FEW, false);
  return (
    <Screen title="Sources" lede="Originals are kept byte for byte, and never changed." failure={listed.failure()}>
      <div class="row">
        <AddFilesButton />
        <AddFolderButton />
        <AddLinkButton />
        <PasteButton />
        <button onClick={() => go('/web')}>
          <Globe /> Web
        </button>
      </div>
      <ShareInbox />
      <Show when={waiting().length > 0 && !isBusy() && !isAdding()}>
        <p class="note row spread">
          <span>{plural(waiting().length, 'file')} to compile.</span>
          <span class="row">
            <button class="quiet" onClick={() => add(waiting(), true)}>
              Preview
            </button>
            <button onClick={() => add(waiting())}>Compile</button>
          </span>
        </p>
      </Show>
      <Show when={model() && quoted().length > 0 && !isBusy()}>
        <p class="note row spread">
          <span>{plural(quoted().length, 'source')} compiled in quote mode.</span>
          <button onClick={() => attempt(() => compileSources(quoted(), true))}>Recompile with {model()}</button>
        </p>
      </Show>
      <Show when={isFilterable()}>
        <input
          type="search"
          class="source-filter"
          aria-label="Filter the sources"
          placeholder="Filter by title or path"
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      </Show>
      <Show when={listed()?.total === 0 && words()}>
        <p class="note">No source matches.</p>
      </Show>
      <Show when={listed()?.total === 0 && !words()}>
        <div class="empty">
          <h2>Drop files, a folder or a link here</h2>
          <p>
            Ibid reads PDF, Word, PowerPoint, spreadsheets, EPUB, web pages, subtitles, Markdown, data, code, images and
            zip archives.
          </p>
        </div>
      </Show>
      <ul class="list source-list">
        <For each={listed()?.sources}>
          {(source) => (
            <li>
              <div class="row spread">
                <a href={sourceHrefOf(source.path)} dir="auto">
                  {source.facts.title}
                </a>
                <SourceState source={source} />
              </div>
              <p>{source.facts.fetched ? `${source.facts.url} · fetched ${source.facts.fetched}` : source.path}</p>
            </li>
          )}
        </For>
        <For each={listed()?.unadded}>
          {(path) => (
            <li>
              <div class="row spread">
                {path}
                <Show when={refusal(path)} fallback={<span class="badge warn">Not added</span>}>
                  <button onClick={() => add([path])}>Try to add</button>
                </Show>
              </div>
              <Show when={refusal(path)}>{(reason) => <p>{reason()}</p>}</Show>
            </li>
          )}
        </For>
      </ul>
      <ShowMore
        left={listed() && listed()!.total - listed()!.sources.length - listed()!.unadded.length}
        onClick={() => setLimit(limit() + AT_ONCE)}
      />
    </Screen>
  );
}
