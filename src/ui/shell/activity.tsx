import { createMemo, createSignal, Index, type JSX, lazy, onCleanup, Show } from 'solid-js';
import type { Job } from '../../engine/jobs/queue';
import { plural } from '../../engine/text/words';
import { AddingCards } from '../sources/adding-cards';
import { call, onNotice } from '../state/engine';
import { costText, percent } from '../state/format';
import { shownOnCard } from '../state/job-failures';
import { isActive, jobs } from '../state/jobs';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { shownRuns } from '../workflows/runs';

const Running = lazy(() => import('../workflows/running'));

/** More cards than this would cover the screen. */
const CARDS = 3;

function JobCard(props: { job: Job }): JSX.Element {
  const act = (name: 'cancel_job' | 'dismiss_job'): void => attempt(() => call(name, { id: props.job.id }));
  const stage = (): string => (props.job.state === 'queued' ? 'Waiting' : (props.job.progress?.label ?? 'Starting'));
  return (
    <section class="job" classList={{ failed: props.job.state === 'failed' }} aria-label={props.job.title}>
      <strong>{props.job.title}</strong>
      <Show
        when={isActive(props.job)}
        fallback={
          <>
            <p role="alert">{props.job.failure?.message}</p>
            <div class="row">
              <button onClick={() => attempt(() => shownOnCard(call('retry_job', { id: props.job.id })))}>Retry</button>
              <button class="quiet" onClick={() => act('dismiss_job')}>
                Dismiss
              </button>
            </div>
          </>
        }
      >
        <progress value={props.job.progress?.fraction ?? 0} aria-label={stage()} />
        <div class="row spread">
          <small>
            {stage()}
            <Show when={props.job.progress?.tokens}>
              {(tokens) => ` · ${costText(tokens(), props.job.progress?.dollars)}`}
            </Show>
          </small>
          <button class="quiet" onClick={() => act('cancel_job')}>
            Cancel
          </button>
        </div>
      </Show>
    </section>
  );
}

/** Long work: files being read, models being downloaded, workflows, and jobs that run or have stopped. */
export function Activity(): JSX.Element {
  const [download, setDownload] = createSignal<{ model: string; fraction: number }>();
  onCleanup(onNotice((notice) => notice.type === 'download' && setDownload(notice.fraction < 1 ? notice : undefined)));
  const open = createMemo(() =>
    jobs()
      .filter(({ state }) => state !== 'done')
      .sort((a, b) => Number(b.state === 'running') - Number(a.state === 'running')),
  );
  const running = query('list_runs', () => ({ running: true }), ['jobs']);
  return (
    <div class="activity" aria-live="polite">
      <AddingCards />
      <Show when={download()}>
        {(progress) => (
          <section class="job">
            <strong>{progress().model}</strong>
            <progress value={progress().fraction} aria-label="Loading the model" />
            <small>Loading the model · {percent(progress().fraction)}</small>
          </section>
        )}
      </Show>
      <Index each={running()?.runs.filter(({ id }) => !shownRuns().includes(id))}>
        {(run) => <Running run={run()} />}
      </Index>
      <Index each={open().slice(0, CARDS)}>{(job) => <JobCard job={job()} />}</Index>
      <Show when={open().length > CARDS}>
        <small class="job">And {plural(open().length - CARDS, 'more job')}</small>
      </Show>
    </div>
  );
}
