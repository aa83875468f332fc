import { call } from './engine';
import { attempt, toast } from './toasts';

/** Says that a change was made, and offers to take it back. */
export function announceChange(message: string, change: string): void {
  toast({ message, action: { name: 'Undo', run: () => attempt(() => call('undo', { change })) } });
}

/** Makes a change from an event handler, and announces it. */
export function commit(message: string, work: () => Promise<{ change: string }>): void {
  attempt(async () => announceChange(message, (await work()).change));
}
