import { For, Index, type JSX, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import type { Interval, Schedule } from '../../engine/workflows/schedules';
import { RunBadge } from './run-card';
import { Screen } from '../components/screen';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { runChanges, runRoute, startWorkflow } from '../state/runs';
import { attempt } from '../state/toasts';

type Listed = ResultOf<'list_workflows'>['workflows'][number];

const INTERVALS: Interval[] = ['hour', 'day', 'week', 'month'];

function SchedulePicker(props: { workflow: Listed; schedule?: Schedule }): JSX.Element {
  const choose = (every: Interval | ''): Promise<unknown> => {
    const workflow = props.workflow.name;
    return every ? call('set_schedule', { workflow, every }) : call('remove_schedule', { workflow });
  };
  return (
    <select
      aria-label={`Schedule: ${props.workflow.title}`}
      value={props.schedule?.every ?? ''}
      onChange={({ currentTarget }) => attempt(() => choose(currentTarget.value as Interval | ''))}
    >
      <option value="">No schedule</option>
      <For each={INTERVALS}>{(every) => <option value={every}>Every {every}</option>}</For>
    </select>
  );
}

function WorkflowRow(props: { workflow: Listed; schedule?: Schedule }): JSX.Element {
  const start = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const { text, kind } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    startWorkflow({ name: props.workflow.name, text, kind: kind || undefined });
  };
  return (
    <li class="workflow">
      <div>
        <strong>{props.workflow.title}</strong>
        <p>{props.workflow.description}</p>
        <Show when={props.schedule}>{(schedule) => <small>Next run: {dateTime(schedule().due)}</small>}</Show>
      </div>
      <form class="row" onSubmit={start}>
        <Show when={props.workflow.kinds.length > 0}>
          <select name="kind" aria-label="Kind">
            <option value="">All kinds</option>
            <For each={props.workflow.kinds}>{(kind) => <option value={kind}>{kind.replace('-', ' ')}</option>}</For>
          </select>
        </Show>
        <Show when={props.workflow.input} fallback={<SchedulePicker {...props} />}>
          {(label) => <input name="text" aria-label={label()} placeholder={label()} autocomplete="off" required />}
        </Show>
        <button aria-label={`Run: ${props.workflow.title}`}>Run</button>
      </form>
    </li>
  );
}

export default function WorkflowsScreen(): JSX.Element {
  const listed = query('list_workflows', () => ({}));
  const schedules = query('list_schedules', () => ({}), runChanges);
  const history = query('list_runs', () => ({}), runChanges);
  return (
    <Screen
      title="Workflows"
      lede="Upkeep that asks first: you see the scope and cost, and then each diff. A scheduled run may call your model unasked, and leaves its diffs in the review inbox."
      failure={listed.failure()}
    >
      <ul class="list">
        <For each={listed()?.workflows}>
          {(workflow) => (
            <WorkflowRow
              workflow={workflow}
              schedule={schedules()?.schedules.find((schedule) => schedule.workflow === workflow.name)}
            />
          )}
        </For>
      </ul>
      <Show when={history()?.runs.length}>
        <h2>Runs</h2>
        <ul class="list" aria-label="Runs">
          <Index each={history()?.runs}>
            {(run) => (
              <li class="row spread">
                <div>
                  <a href={`#${runRoute(run().id)}`}>{run().title}</a>
                  <p>
                    {dateTime(run().at)}
                    {run().schedule && ' · on schedule'}
                  </p>
                </div>
                <RunBadge status={run().status} />
              </li>
            )}
          </Index>
        </ul>
      </Show>
    </Screen>
  );
}
