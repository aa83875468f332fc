import { createSignal } from 'solid-js';
import type { ArgumentsOf } from '../../engine/operations/table';
import { call, noticeCount } from './engine';
import { go } from './routes';
import { attempt } from './toasts';

export const runChanges = noticeCount('jobs');

const [shownRuns, setShownRuns] = createSignal<string[]>([]);

/** The runs that have a card on the screen. The others are shown among the jobs. */
export { setShownRuns, shownRuns };

export const runRoute = (id: string): string => `/workflows/${id}`;

/** Starts a workflow, and opens its run. */
export function startWorkflow(request: ArgumentsOf<'start_workflow'>): void {
  attempt(async () => go(runRoute((await call('start_workflow', request)).run)));
}
