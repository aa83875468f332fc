import Globe from 'lucide-solid/icons/globe';
import { For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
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

export default function SourcesScreen(): JSX.Element {
  const listed = query('list_sources', () => ({}));
  const model = compileModel();
  const quoted = (): string[] =>
    listed()
      ?.sources.filter((source) => source.state === 'compiled' && !source.model)
      .map(({ path }) => path) ?? [];
  const refusal = (path: string): string | undefined => listed()?.refused.find((file) => file.path === path)?.reason;
  const add = (paths: string[], preview: boolean = false): void =>
    attempt(() =>
      addSources(
        paths.map((path) => ({ path })),
        { preview },
      ),
    );
  const waiting = (): string[] => [
    ...(listed()
      ?.sources.filter(({ state }) => state !== 'compiled' && state !== 'missing')
      .map(({ path }) => path) ?? []),
    ...(listed()?.unadded.filter((path) => !refusal(path)) ?? []),
  ];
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
      <Show when={listed()?.sources.length === 0 && listed()?.unadded.length === 0}>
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
    </Screen>
  );
}
