/** How a run ends. Every word of it comes from code and from the wiki, and none from the model. */
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import type { Result, Run } from './run';
import type { Workflow } from './workflow';

interface Counts {
  pages: number;
  disputes: number;
  byStatus: Record<string, number>;
}

const STATES: Record<Result['state'], string> = {
  done: 'done',
  skipped: 'skipped',
  waiting: 'its change waits in the review inbox',
  unresolved: 'left for you to decide',
  failed: 'failed',
};

const countsOf = (wiki: Wiki): Promise<Counts> => wiki.call('status', {}, 'user') as Promise<Counts>;

export async function summaryOf(wiki: Wiki, workflow: Workflow, run: Run, remark?: string): Promise<string> {
  const { targets = [], results, changes, status } = run;
  const isThrough = status === 'completed' || status === 'partial';
  const report = isThrough ? ((await workflow.report?.(wiki, run.request, targets)) ?? []) : [];
  const done = results.filter(({ state }) => state === 'done').length;
  const written = changes.length > 0 ? `${plural(changes.length, 'change')} written.` : 'No page was changed.';
  const tally = targets.length > 0 && `${done} of ${targets.length} done.`;
  const isIdle = isThrough && targets.length === 0;
  const head = isIdle ? [report.length === 0 && 'There was nothing to do.'] : [remark, tally, written];
  const lines = results.flatMap(({ state, strategy, notes }, index) => [
    `- ${targets[index]!.title}: ${STATES[state]}${strategy && workflow.approaches.length > 1 ? ` (${strategy})` : ''}`,
    ...notes.map((note) => `    ${note}`),
  ]);
  const { pages, disputes, byStatus } = await countsOf(wiki);
  const counts = Object.entries({ pages, ...byStatus, disputes }).map(([name, count]) => `${name}: ${count}`);
  return [head.filter(Boolean).join(' '), ...lines, ...report, `The wiki now has ${counts.join(', ')}`]
    .filter(Boolean)
    .join('\n');
}

/** The chat message that most likely comes after the workflow `name`. */
export async function nextStep(wiki: Wiki, name: string): Promise<string | undefined> {
  const { byStatus } = await countsOf(wiki);
  if (byStatus.stale && name !== 'reingest-stale') return 'Re-ingest the stale pages';
  if (byStatus.contradicted && name !== 'contradiction-resolver') return 'Resolve the contradictions';
  if (name === 'lint-report') return 'Check content health';
  return 'Lint the wiki';
}
