import { For, Index, type JSX, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import type { Interval, Schedule } from '../../engine/workflows/schedules';
import { onFields } from '../components/form';
import { Screen } from '../components/screen';
import { Select } from '../components/select';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { RunBadge } from './run-card';
import { runRoute, startWorkflow } from './runs';
import './workflows.css';

type Listed = ResultOf<'list_workflows'>['workflows'][number];

const INTERVALS: Record<Interval, string> = {
  hour: 'Every hour',
  day: 'Every day',
  week: 'Every week',
  month: 'Every month',
};

function SchedulePicker(props: { workflow: Listed; schedule?: Schedule }): JSX.Element {
  const choose = (every: Interval | ''): Promise<unknown> => {
    const workflow = props.workflow.name;
    return every ? call('set_schedule', { workflow, every }) : call('remove_schedule', { workflow });
  };
  return (
    <Select
      label={`Schedule: ${props.workflow.title}`}
      none="No schedule"
      options={INTERVALS}
      value={props.schedule?.every}
      onChange={(every) => attempt(() => choose(every))}
    />
  );
}

function WorkflowRow(props: { workflow: Listed; schedule?: Schedule }): JSX.Element {
  const start = ({ text, kind }: Fields): void =>
    startWorkflow({ name: props.workflow.name, text, kind: kind || undefined });
  return (
    <li class="workflow">
      <div>
        <strong>{props.workflow.title}</strong>
        <p>{props.workflow.description}</p>
        <Show when={props.schedule}>{(schedule) => <small>Next run: {dateTime(schedule().due)}</small>}</Show>
      </div>
      <form class="row" onSubmit={onFields(start)}>
        <Show when={props.workflow.kinds.length > 0}>
          <Select
            name="kind"
            label="Kind"
            none="All kinds"
            options={Object.fromEntries(props.workflow.kinds.map((kind) => [kind, kind.replace('-', ' ')]))}
          />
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
  const schedules = query('list_schedules', () => ({}), ['jobs']);
  const history = query('list_runs', () => ({}), ['jobs']);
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
