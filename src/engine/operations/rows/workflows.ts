import { z } from 'zod';
import { IbidError } from '../../errors';
import type { Wiki } from '../../wiki';
import { mergePages } from '../../workflows/merge-pages';
import { pathOfPage } from '../../store/page-argument';
import { workflowNamed, WORKFLOWS } from '../../workflows/registry';
import { routeRequest } from '../../workflows/route';
import { listRuns, readRun, runningRuns } from '../../workflows/run';
import { runnerOf } from '../../workflows/runner';
import { listSchedules, removeSchedule, setSchedule } from '../../workflows/schedules';
import type { Workflow } from '../../workflows/workflow';
import { operation } from '../operation';

const toRun = z.object({
  name: z.string(),
  page: z.string().optional().describe('Limits it to one page'),
  kind: z.string().optional().describe('For contradiction-resolver: source-conflict or adversarial'),
  text: z.string().trim().min(1).max(2000).optional().describe('For research-gap: the question'),
});
const aRun = z.object({ id: z.string() });

async function applies(wiki: Wiki, workflow: Workflow, page: string): Promise<boolean> {
  return workflow.appliesTo?.(wiki, page) ?? (await workflow.find(wiki, { page })).length > 0;
}

export const list_workflows = operation({
  description: 'List the workflows; with a page, those that apply to it now.',
  schema: z.object({ page: z.string().optional() }),
  async run({ page }, { session }) {
    const workflows = [];
    for (const [name, workflow] of WORKFLOWS) {
      if (page !== undefined && !(await applies(session.wiki, workflow, pathOfPage(session.wiki.db, page, 'editable'))))
        continue;
      const { title, description, input, kinds = {} } = workflow;
      workflows.push({ name, title, description, input, kinds: Object.keys(kinds) });
    }
    return { workflows };
  },
});

export const run_workflow = operation({
  description: 'Run a workflow to its end. The user approves its scope, and then each diff, in the tab.',
  schema: toRun,
  writes: true,
  async run({ name, ...request }, { session }) {
    const runner = runnerOf(session.wiki);
    const { id, summary, status, changes, next } = await runner.finished(runner.start(name, request));
    if (status === 'running')
      throw new IbidError('closed', 'The wiki was closed. The workflow resumes when it is next opened.');
    return { run: id, summary, status, changes, next };
  },
});

export const start_workflow = operation({
  description: 'Start a workflow, and return the id of its run at once.',
  schema: toRun,
  writes: true,
  userOnly: true,
  run: ({ name, ...request }, { session }) => ({ run: runnerOf(session.wiki).start(name, request) }),
});

export const route_request = operation({
  description: 'Start what a chat message asks for, behind the gate. A question starts nothing, and gives no run.',
  schema: z.object({ message: z.string().max(4000) }),
  userOnly: true,
  async run({ message }, { session }): Promise<{ run?: string; workflow?: string }> {
    await session.firstScan();
    const routed = routeRequest(session.wiki, message);
    return routed ? { run: runnerOf(session.wiki).start(routed.name, routed), workflow: routed.name } : {};
  },
});

export const list_runs = operation({
  description: 'List the runs of workflows in this browser, newest first.',
  schema: z.object({ limit: z.int().positive().default(50), running: z.boolean().default(false) }),
  run: ({ limit, running }, { session: { wiki } }) => ({
    runs: running ? runningRuns(wiki.db) : listRuns(wiki.db, limit),
  }),
});

export const read_run = operation({
  description: "Read a run's steps, cost and summary.",
  schema: aRun,
  run: ({ id }, { session }) => readRun(session.wiki.db, id),
});

export const cancel_run = operation({
  description: 'Cancel a run. The changes that were approved stay.',
  schema: aRun,
  userOnly: true,
  run: ({ id }, { session }) => runnerOf(session.wiki).cancel(id),
});

export const list_schedules = operation({
  description: 'List the workflows that run on a schedule in this browser.',
  schema: z.object({}),
  run: (_args, { session }) => ({ schedules: listSchedules(session.wiki) }),
});

export const set_schedule = operation({
  description: 'Run a workflow on a schedule. It may call the model unasked; its diffs wait in the review inbox.',
  schema: z.object({
    workflow: z.string(),
    every: z.enum(['hour', 'day', 'week', 'month']),
  }),
  userOnly: true,
  run({ workflow, every }, { session }) {
    if (workflowNamed(workflow).input || !WORKFLOWS.has(workflow))
      throw new IbidError('invalid_arguments', `${workflow} needs your words each time, so it cannot be scheduled.`);
    return setSchedule(session.wiki, workflow, every);
  },
});

export const remove_schedule = operation({
  description: "Remove a workflow's schedule.",
  schema: z.object({ workflow: z.string() }),
  userOnly: true,
  run: ({ workflow }, { session }) => removeSchedule(session.wiki, workflow),
});

export const merge_pages = operation({
  description: 'Merge one page into another, keeping its text, evidence and aliases. Links to it follow.',
  schema: z.object({ from: z.string(), into: z.string() }),
  writes: true,
  async run({ from, into }, { session: { wiki }, actor }) {
    const path = pathOfPage(wiki.db, into, 'editable');
    return { change: await mergePages(wiki, pathOfPage(wiki.db, from, 'editable'), path, actor), path };
  },
});
