import { IbidError } from '../../engine/errors';

const LOCK = 'ibid engine';
const channel = new BroadcastChannel(LOCK);
let isHeld = false;

/**
 * Takes the lock that lets one tab own SQLite, and holds it until this worker ends. With `takeOver`, the tab
 * that has it is asked to close its wiki first; `onAsked` is how this tab is asked in its turn.
 */
export function takeTabLock(takeOver: boolean, onAsked: () => void): Promise<void> {
  if (isHeld) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null): Promise<never> | void => {
      if (!lock) return reject(new IbidError('other_tab', 'Ibid is open in another tab.'));
      isHeld = true;
      channel.addEventListener('message', onAsked, { once: true });
      resolve();
      return new Promise(() => undefined);
    };
    // After a reload, the worker of the page before takes a moment to end.
    const signal = takeOver ? undefined : AbortSignal.timeout(1500);
    navigator.locks.request(LOCK, { signal }, hold).catch(() => hold(null));
    if (takeOver) channel.postMessage('take over');
  });
}
