import { createEffect, Index, type JSX, onCleanup, Show } from 'solid-js';
import type { LoggedStep, Run, RunStatus } from '../../engine/workflows/run';
import { call } from '../state/engine';
import { costText } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { setShownRuns } from './runs';
import './workflows.css';

const STATUS_NAMES: Record<RunStatus, string> = {
  running: 'Running',
  completed: 'Completed',
  partial: 'Partly done',
  declined: 'Declined',
  cancelled: 'Cancelled',
  failed: 'Failed',
};
const SPEAKERS: Record<LoggedStep['by'], string> = { model: 'Model', rule: 'Rule', ibid: 'Ibid' };

export function RunBadge(props: { status: RunStatus }): JSX.Element {
  return (
    <span class="badge" classList={{ warn: props.status === 'partial' || props.status === 'failed' }}>
      {STATUS_NAMES[props.status]}
    </span>
  );
}

export function RunProgress(props: { run: Run }): JSX.Element {
  return (
    <>
      <progress value={props.run.results.length / (props.run.targets?.length || 1)} aria-label={props.run.title} />
      <div class="row spread">
        <small>
          {props.run.label}
          {props.run.tokens > 0 && ` · ${costText(props.run.tokens, props.run.dollars)}`}
        </small>
        <button class="quiet" onClick={() => attempt(() => call('cancel_run', { id: props.run.id }))}>
          Cancel
        </button>
      </div>
    </>
  );
}

/** A run as it goes, and then its summary. `onPrefill` gets the next step of a run that ends while it is shown. */
export function RunCard(props: { id: string; onPrefill?: (message: string) => void }): JSX.Element {
  const run = query('read_run', () => ({ id: props.id }), ['jobs']);
  createEffect(() => {
    const { id } = props;
    setShownRuns((ids) => [...ids, id]);
    onCleanup(() => setShownRuns((ids) => ids.filter((other) => other !== id)));
  });
  const shownAt = Date.now();
  let hasPrefilled = false;
  createEffect(() => {
    const { next, endedAt = '' } = run() ?? {};
    // A quick run is over by the time that its card appears.
    const isFresh = Date.parse(endedAt) > shownAt - 2000;
    if (!next || !isFresh || hasPrefilled) return;
    hasPrefilled = true;
    props.onPrefill?.(next);
  });

  return (
    <Show when={run()} fallback={<p class="muted">{run.failure()?.message}</p>}>
      {(current) => (
        <section class="run" aria-label={current().title}>
          <div class="row spread">
            <strong>{current().title}</strong>
            <RunBadge status={current().status} />
          </div>
          <Show when={current().status !== 'running'} fallback={<RunProgress run={current()} />}>
            <div class="run-summary" role="status" dir="auto">
              <Index each={current().summary.split('\n')}>
                {(line) => <p classList={{ item: line().startsWith('- '), aside: line().startsWith(' ') }}>{line()}</p>}
              </Index>
            </div>
            <small class="row">
              {current().tokens > 0 && <span>{costText(current().tokens, current().dollars)}</span>}
              {current().changes.length > 0 && <a href="#/history">See or undo the changes</a>}
              {current().results.some(({ state }) => state === 'waiting') && <a href="#/review">Open the inbox</a>}
            </small>
          </Show>
          <Show when={current().steps.length > 0}>
            <details open={current().status === 'running'}>
              <summary>Steps</summary>
              <ol class="run-steps">
                <Index each={current().steps}>
                  {(step) => (
                    <li>
                      <span class="muted">{SPEAKERS[step().by]}</span>
                      <span dir="auto">{step().text}</span>
                    </li>
                  )}
                </Index>
              </ol>
            </details>
          </Show>
        </section>
      )}
    </Show>
  );
}
