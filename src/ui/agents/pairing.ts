/** This browser's pairing with the `ibid` command. Without one, the page opens no connection. */
import { createSignal } from 'solid-js';

export type LinkState = 'waiting' | 'connected' | 'refused';

const KEY = 'ibid pairing code';
const [savedCode, setSavedCode] = createSignal(localStorage.getItem(KEY));

export const [linkState, setLinkState] = createSignal<LinkState>('waiting');
export { savedCode };

export function saveCode(code: string | null): void {
  if (code) localStorage.setItem(KEY, code);
  else localStorage.removeItem(KEY);
  setSavedCode(code);
}
