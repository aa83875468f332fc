/** What is wrong with storage, if anything. Work that it holds up waits, and goes on once it is put right. */
import { createSignal } from 'solid-js';
import type { Trouble } from '../../engine/errors';

const listeners = new Set<() => void>();

export const [trouble, setTrouble] = createSignal<Trouble | undefined>(undefined, {
  equals: (a, b) => a?.message === b?.message,
});

/** Returns the function that stops listening. */
export function onMended(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announceMended(): void {
  setTrouble(undefined);
  for (const listener of listeners) listener();
}
