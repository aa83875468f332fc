import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Edit } from '../../engine/store/history';
import { plural } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { DiffView } from '../components/diff-view';
import { SourceQuality } from './source-quality';
import { SourceState, type SourceSummary } from './source-state';
import { addSources, compileSources } from '../state/adding';
import { call } from '../state/engine';
import { isBusy } from '../state/jobs';
import { go } from '../state/routes';
import { attempt, toast } from '../state/toasts';
import { announceChange } from '../state/undo';

/** Edits to look at before going on. */
interface Review {
  title: string;
  message: string;
  edits: Edit[];
  action: string;
  run: () => Promise<void>;
}

function ReviewDialog(props: { review: Review; close: () => void }): JSX.Element {
  const { review, close } = props;
  const accept = (): void => {
    close();
    attempt(review.run);
  };
  return (
    <Dialog title={review.title} onCancel={close} onSubmit={accept}>
      <p>{review.message}</p>
      <DiffView edits={review.edits} />
      <div class="row actions">
        <button type="button" class="quiet" onClick={close}>
          Not now
        </button>
        <button class="primary">{review.action}</button>
      </div>
    </Dialog>
  );
}

export function SourceActions(props: { source: SourceSummary }): JSX.Element {
  const [review, setReview] = createSignal<Review>();
  const [isFetching, setFetching] = createSignal(false);
  const path = (): string => props.source.path;
  const address = (): string | undefined => /^https?:\/\/.*/.exec(props.source.facts.url ?? '')?.[0];

  const refresh = async (): Promise<void> => {
    setFetching(true);
    const { source, changed, edits } = await call('refresh_source', { path: path() }).finally(() => setFetching(false));
    if (!changed) return toast({ message: 'The page has not changed.' });
    const message = 'The new snapshot is kept. Compile it to bring the wiki up to date.';
    setReview({
      title: 'The page has changed',
      message,
      edits,
      action: 'Compile',
      run: () => compileSources([source]),
    });
  };
  const remove = async (): Promise<void> => {
    const [removed, { title }] = [path(), props.source.facts];
    const { edits, claimsLost } = await call('preview_removal', { path: removed });
    const run = async (): Promise<void> => {
      announceChange(`Removed “${title}” and its evidence.`, (await call('remove_source', { path: removed })).change);
      go('/sources');
    };
    const message = `The wiki loses ${plural(claimsLost, 'claim')} that no other source supports. This can be undone.`;
    setReview({ title: `Remove “${title}”?`, message, edits, action: 'Remove', run });
  };
  return (
    <>
      <fieldset class="row" disabled={isBusy() || isFetching()}>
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
          <button onClick={() => attempt(refresh)}>Refresh</button>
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
      <SourceQuality path={path()} />
      <Show when={review()} keyed>
        {(shown) => <ReviewDialog review={shown} close={() => setReview(undefined)} />}
      </Show>
    </>
  );
}
