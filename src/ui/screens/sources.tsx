import { For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { AddFilesButton, PasteButton } from '../components/add-sources';
import { compileModel } from '../components/model-badge';
import { Screen } from '../components/screen';
import { SourceState } from '../components/source-state';
import { addSources, compileSources } from '../state/adding';
import { isBusy } from '../state/jobs';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { attempt } from '../state/toasts';

export default function SourcesScreen(): JSX.Element {
  const listed = query('list_sources', () => ({}));
  const model = compileModel();
  const quoted = (): string[] =>
    listed()
      ?.sources.filter((source) => source.state === 'compiled' && !source.model)
      .map(({ path }) => path) ?? [];
  const waiting = (): string[] => [
    ...(listed()
      ?.sources.filter(({ state }) => state !== 'compiled' && state !== 'missing')
      .map(({ path }) => path) ?? []),
    ...(listed()?.unadded ?? []),
  ];
  return (
    <Screen title="Sources" lede="Originals are kept byte for byte, and never changed." failure={listed.failure()}>
      <div class="row">
        <AddFilesButton />
        <PasteButton />
      </div>
      <Show when={waiting().length > 0 && !isBusy()}>
        <p class="note row spread">
          {plural(waiting().length, 'file')} to compile.
          <button onClick={() => attempt(() => addSources(waiting().map((path) => ({ path }))))}>Compile</button>
        </p>
      </Show>
      <Show when={model() && quoted().length > 0 && !isBusy()}>
        <p class="note row spread">
          {plural(quoted().length, 'source')} compiled in quote mode.
          <button onClick={() => attempt(() => compileSources(quoted(), true))}>Recompile with {model()}</button>
        </p>
      </Show>
      <ul class="list">
        <For each={listed()?.sources}>
          {(source) => (
            <li>
              <div class="row spread">
                <a href={`#${routeOf({ path: source.path, kind: 'source' })}`} dir="auto">
                  {source.facts.title}
                </a>
                <SourceState source={source} />
              </div>
              <p>{source.path}</p>
            </li>
          )}
        </For>
        <For each={listed()?.unadded}>
          {(path) => (
            <li class="row spread">
              {path} <span class="badge warn">Not added</span>
            </li>
          )}
        </For>
      </ul>
    </Screen>
  );
}
