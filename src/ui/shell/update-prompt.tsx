import { useRegisterSW } from 'virtual:pwa-register/solid';
import { type JSX, Show } from 'solid-js';
import { IbidError } from '../../engine/errors';
import { ENGINE_LOCK } from '../../workers/host/known-wikis';
import { isBusy } from '../state/jobs';
import { attempt } from '../state/toasts';
import { prepareReload, tab } from '../state/wikis';

/** Offers a new version once no job is running. Nothing reloads unless the user asks. */
export function UpdatePrompt(): JSX.Element {
  const { needRefresh, updateServiceWorker } = useRegisterSW({ onNeedReload: () => undefined });
  const [isWaiting, setWaiting] = needRefresh;
  const update = async (): Promise<void> => {
    // An update deletes the files that the version before loads on first use.
    if (tab().state !== 'open' && (await navigator.locks.query()).held?.some(({ name }) => name === ENGINE_LOCK))
      throw new IbidError('other_tab', 'Ibid is at work in another tab. Update it there.');
    await prepareReload();
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    if ((await navigator.serviceWorker.getRegistration())?.waiting) await updateServiceWorker();
    else location.reload();
  };
  return (
    <Show when={isWaiting() && !isBusy()}>
      <div class="toast" role="status">
        <p>A new version of Ibid is ready.</p>
        <button onClick={() => attempt(update)}>Update</button>
        <button class="quiet" onClick={() => setWaiting(false)}>
          Later
        </button>
      </div>
    </Show>
  );
}
