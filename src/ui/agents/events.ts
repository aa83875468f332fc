/** What `ibid events` prints: each committed change, and each job's steps from state to state. */
import pLimit from 'p-limit';
import type { Job } from '../../engine/jobs/queue';
import type { ArgumentsOf, OperationName, ResultOf } from '../../engine/operations/table';
import { callAs, onNotice } from '../state/engine';
import { showFailure } from '../state/toasts';
import type { BridgeEvent } from './protocol';

function readAsAgent<Name extends OperationName>(name: Name, args: ArgumentsOf<Name>): Promise<ResultOf<Name>> {
  return callAs('agent', name, args) as Promise<ResultOf<Name>>;
}

export function watchEvents(emit: (event: BridgeEvent) => void, ending: AbortSignal): void {
  if (ending.aborted) return;
  let seen: string | undefined;
  let states: Map<number, Job> | undefined;
  const reportChanges = async (): Promise<void> => {
    const { latest, changes } = await readAsAgent('changes_after', { change: seen });
    seen = latest;
    for (const change of changes) emit({ type: 'change', ...change });
  };
  const reportJobs = async (): Promise<void> => {
    const { jobs } = await readAsAgent('list_jobs', {});
    for (const { id, kind, title, state, failure } of jobs) {
      if (states && states.get(id)?.state !== state) emit({ type: 'job', id, kind, title, state, failure });
    }
    // A job that succeeds leaves the list.
    for (const { id, kind, title, state } of states?.values() ?? []) {
      if (state === 'running' && !jobs.some((job) => job.id === id))
        emit({ type: 'job', id, kind, title, state: 'done' });
    }
    states = new Map(jobs.map((job) => [job.id, job]));
  };
  const turn = pLimit(1);
  // One reading that waits its turn will see all that further notices would.
  const report = (): void => {
    if (turn.pendingCount > 0) return;
    turn(() => reportChanges().then(reportJobs)).catch((error: unknown) => ending.aborted || showFailure(error));
  };
  report();
  const stop = onNotice(({ type }) => (type === 'changed' || type === 'jobs') && report());
  ending.addEventListener('abort', stop);
}
