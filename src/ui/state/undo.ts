import { call } from './engine';
import { attempt, toast } from './toasts';

/** Says that a change was made, and offers to take it back. */
export function announceChange(message: string, change: string): void {
  toast({ message, action: { name: 'Undo', run: () => attempt(() => call('undo', { change })) } });
}
