import { useRegisterSW } from 'virtual:pwa-register/solid';
import { type JSX, Show } from 'solid-js';
import { isBusy } from '../state/jobs';
import { attempt } from '../state/toasts';

/** Offers a new version once no job is running. Nothing reloads unless the user asks. */
export function UpdatePrompt(): JSX.Element {
  const { needRefresh, updateServiceWorker } = useRegisterSW({ onNeedReload: () => undefined });
  const [isWaiting, setWaiting] = needRefresh;
  const update = async (): Promise<void> => {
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
