import X from 'lucide-solid/icons/x';
import { type JSX, onCleanup, Show } from 'solid-js';
import type { Trouble } from '../../engine/errors';
import { call } from '../state/engine';
import { attempt, showFailure } from '../state/toasts';
import { announceMended, setTrouble, trouble } from '../state/trouble';
import { askPermission, findMovedWiki, type KnownWiki, latestWiki, openWiki, rebuildIndex, tab } from '../state/wikis';
import { createWork } from '../state/work';

const isOpen = (): boolean => tab().state === 'open';

async function tryAgain(wiki: KnownWiki): Promise<void> {
  if (!isOpen()) return openWiki(wiki);
  await askPermission(wiki);
  await call('resume', {});
  announceMended();
}

const REMEDIES: Record<Trouble['code'], [name: string, run: (wiki: KnownWiki) => Promise<void>]> = {
  permission_denied: ['Allow it', tryAgain],
  folder_missing: ['Find it', findMovedWiki],
  disk_full: ['Try again', tryAgain],
  storage_full: ['Try again', tryAgain],
  index_corrupt: ['Rebuild the index', rebuildIndex],
};

/** Says what is wrong with storage for as long as it is, and offers the way out. */
export function TroubleNotice(): JSX.Element {
  const trying = createWork(showFailure);
  const remedy = ({ code }: Trouble): void => void trying.run(() => REMEDIES[code][1](latestWiki()!));
  // Space is freed, and a folder put back, in another window.
  const onReturn = (): void => {
    if (trouble() && isOpen()) attempt(() => call('resume', {}).then(announceMended));
  };
  window.addEventListener('focus', onReturn);
  onCleanup(() => window.removeEventListener('focus', onReturn));
  return (
    <Show when={trouble()}>
      {(shown) => (
        <div class="toast error trouble" role="alert">
          <p>
            {shown().message} <Show when={isOpen()}>Unfinished work is waiting.</Show>
          </p>
          <Show when={latestWiki()}>
            <button disabled={trying.isBusy()} onClick={() => remedy(shown())}>
              {REMEDIES[shown().code][0]}
            </button>
          </Show>
          <Show when={!isOpen()}>
            <button class="icon" aria-label="Dismiss" onClick={() => setTrouble(undefined)}>
              <X />
            </button>
          </Show>
        </div>
      )}
    </Show>
  );
}
