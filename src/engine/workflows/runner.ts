/** A wiki's live runs. They are not jobs: one may wait minutes for the user, and the queue must not. */
import { failureOf, IbidError } from '../errors';
import { randomId } from '../text/hash';
import type { Wiki } from '../wiki';
import { Execution } from './execution';
import { pathOfPage } from '../store/page-argument';
import { workflowNamed } from './registry';
import { forgetOldRuns, readRun, type Run, runningRuns, saveRun } from './run';
import type { Request } from './workflow';

const runners = new WeakMap<Wiki, Runner>();

export function runnerOf(wiki: Wiki): Runner {
  const runner = runners.get(wiki);
  if (!runner) throw new IbidError('closed', 'The wiki is not open.');
  return runner;
}

export class Runner {
  private readonly live = new Map<string, { controller: AbortController; finished: Promise<Run> }>();

  /** Takes up the runs that an earlier tab left unfinished. */
  constructor(
    private readonly wiki: Wiki,
    private readonly closing: AbortSignal,
  ) {
    runners.set(wiki, this);
    forgetOldRuns(wiki.db);
    for (const run of runningRuns(wiki.db).toReversed()) this.execute(run);
  }

  /** Returns the run's id at once. Asking for what is running already gives that run. */
  start(name: string, { page, kind, text }: Request, schedule?: string): string {
    const { wiki } = this;
    const { title, kinds = {} } = workflowNamed(name);
    if (kind !== undefined && !Object.hasOwn(kinds, kind)) {
      const known = Object.keys(kinds).join(', ') || 'none';
      throw new IbidError('invalid_arguments', `${name} has no kind “${kind}”. Its kinds: ${known}.`);
    }
    const request = { page: page === undefined ? undefined : pathOfPage(wiki.db, page, 'editable'), kind, text };
    const same = runningRuns(wiki.db).find(
      (run) =>
        run.name === name && run.schedule === schedule && JSON.stringify(run.request) === JSON.stringify(request),
    );
    if (same && this.live.has(same.id)) return same.id;
    const run: Run = {
      id: randomId(8),
      name,
      title,
      request,
      schedule,
      at: wiki.now().toISOString(),
      status: 'running',
      results: [],
      attempt: 0,
      calls: 0,
      budget: 0,
      tokens: 0,
      dollars: 0,
      steps: [],
      label: 'Finding what is in scope',
      changes: [],
      summary: '',
    };
    saveRun(wiki, run);
    this.execute(run);
    return run.id;
  }

  async finished(id: string): Promise<Run> {
    return this.live.get(id)?.finished ?? readRun(this.wiki.db, id);
  }

  cancel(id: string): void {
    this.live.get(id)?.controller.abort();
  }

  private execute(run: Run): void {
    const { wiki, closing } = this;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, closing]);
    const work = async (): Promise<Run> => new Execution(wiki, workflowNamed(run.name), run, signal, closing).finish();
    const finished = work().catch((error: unknown): Run => {
      if (closing.aborted) return run;
      saveRun(wiki, Object.assign(run, { status: 'failed', summary: failureOf(error).message }));
      return run;
    });
    this.live.set(run.id, { controller, finished });
    void finished.then(() => this.live.delete(run.id));
  }
}
