import { For, type JSX, Show } from 'solid-js';
import { isBusy } from '../state/jobs';
import { go } from '../state/routes';
import { attempt, showFailure } from '../state/toasts';
import { createWork } from '../state/work';
import { addSources, compileSources } from './adding';
import { refreshSource, removeSource } from './revising';
import { SourceQuality } from './source-quality';
import { SourceState, type SourceSummary } from './source-state';

export function SourceActions(props: { source: SourceSummary }): JSX.Element {
  const refreshing = createWork(showFailure);
  const path = (): string => props.source.path;
  const address = (): string | undefined => /^https?:\/\/.*/.exec(props.source.facts.url ?? '')?.[0];

  const remove = async (): Promise<void> => {
    if (await removeSource(path(), props.source.facts.title)) go('/sources');
  };
  return (
    <>
      <fieldset class="row" disabled={isBusy() || refreshing.isBusy()}>
        <SourceState source={props.source} />
        <Show
          when={props.source.state === 'compiled'}
          fallback={
            <button onClick={() => attempt(() => addSources([{ path: path() }]))}>Compile what is unread</button>
          }
        >
          <button onClick={() => attempt(() => compileSources([path()], true))}>Recompile</button>
        </Show>
        <Show when={props.source.facts.fetched}>
          <button onClick={() => refreshing.run(() => refreshSource(path()))}>Refresh</button>
        </Show>
        <Show when={props.source.facts.hasScans}>
          <button onClick={() => attempt(() => addSources([{ path: path(), ocr: 'device' }]))}>Read with OCR</button>
        </Show>
        <button class="quiet" onClick={() => attempt(remove)}>
          Remove
        </button>
      </fieldset>
      <Show when={address()}>
        <p class="muted source-address">
          <a href={address()} target="_blank" rel="noreferrer">
            {address()}
          </a>
          {props.source.facts.fetched && ` · snapshot of ${props.source.facts.fetched}`}
        </p>
      </Show>
      <For each={props.source.facts.omissions}>{(omission) => <p class="note">{omission}</p>}</For>
      <p>
        <SourceQuality path={path()} />
      </p>
    </>
  );
}
