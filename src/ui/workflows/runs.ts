import { createSignal } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { call } from '../state/engine';
import { go } from '../state/routes';
import { attempt } from '../state/toasts';

const [shownRuns, setShownRuns] = createSignal<string[]>([]);

/** The runs that have a card on the screen. The others are shown among the jobs. */
export { setShownRuns, shownRuns };

export const runRoute = (id: string): string => `/workflows/${id}`;

/** Starts a workflow, and opens its run. */
export function startWorkflow(request: ArgumentsOf<'start_workflow'>): void {
  attempt(async () => go(runRoute((await call('start_workflow', request)).run)));
}
