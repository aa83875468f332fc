import { IbidError } from '../../engine/errors';
import { ENGINE_LOCK } from './known-wikis';

/** After a reload, the worker of the page before takes a moment to end. */
const RELOAD_MS = 1500;
const ASK_AGAIN_MS = 500;
const channel = new BroadcastChannel(ENGINE_LOCK);
let isHeld = false;

/**
 * Takes the lock that lets one tab own SQLite, and holds it until this worker ends. With `takeOver`, the tab
 * that has it is asked to close its wiki first; `onAsked` is how this tab is asked in its turn.
 */
export async function takeTabLock(takeOver: boolean, onAsked: () => void): Promise<void> {
  if (isHeld) return;
  const granted = Promise.withResolvers<void>();
  const hold = (): Promise<never> => {
    granted.resolve();
    return new Promise(() => undefined);
  };
  navigator.locks
    .request(ENGINE_LOCK, { signal: takeOver ? undefined : AbortSignal.timeout(RELOAD_MS) }, hold)
    .catch(() => granted.reject(new IbidError('other_tab', 'Ibid is open in another tab. Close it there first.')));
  const ask = (): void => {
    if (takeOver) channel.postMessage('take over');
  };
  // A third tab may get the lock first, and has then not heard the request.
  const asking = setInterval(ask, ASK_AGAIN_MS);
  ask();
  await granted.promise.finally(() => clearInterval(asking));
  isHeld = true;
  channel.addEventListener('message', onAsked, { once: true });
}
