/** Takes one run from its scope, through each target, to its summary. */
import { failureOf, hasCode } from '../errors';
import type { Wiki } from '../wiki';
import { sourcesCitedOn } from './findings';
import { Gate } from './gate';
import { runAttempt } from './loop';
import { type LoggedStep, type Result, type Run, type RunStatus, saveRun } from './run';
import { budgetFor, scopeRequest } from './scope';
import { nextStep, summaryOf } from './summary';
import type { Step, Target, Workflow } from './workflow';

const KEPT_STEPS = 200;
/** No later target would fare better. */
const FATAL = ['spending_cap', 'read_only'];

export class Execution {
  private readonly gate: Gate;

  /** When `closing` aborts, the run is left as it was last saved, and resumes from there. */
  constructor(
    private readonly wiki: Wiki,
    private readonly workflow: Workflow,
    private readonly run: Run,
    private readonly signal: AbortSignal,
    private readonly closing: AbortSignal,
  ) {
    this.gate = new Gate(wiki, {
      run: run.id,
      signal,
      isAttended: !run.schedule,
      onCost({ inputTokens, outputTokens, dollars }) {
        run.tokens += inputTokens + outputTokens;
        run.dollars = dollars === null || run.dollars === null ? null : run.dollars + dollars;
      },
      onWritten: (change) => {
        run.changes.push(change);
        this.progress(run.label);
      },
      onAsking: (title) => this.progress(`Waiting for you: ${title}`),
    });
  }

  async finish(): Promise<Run> {
    const { wiki, workflow, run } = this;
    const [status, remark] = await this.work().catch((error: unknown): [RunStatus, string] =>
      this.signal.aborted ? ['cancelled', 'Cancelled.'] : ['failed', failureOf(error).message],
    );
    this.closing.throwIfAborted();
    await wiki.models.ledger.flush();
    run.summary = await summaryOf(wiki, workflow, { ...run, status }, remark);
    run.next = await nextStep(wiki, run.name);
    run.status = status;
    run.endedAt = wiki.now().toISOString();
    this.progress('');
    return run;
  }

  private async work(): Promise<[RunStatus, string?]> {
    const { wiki, workflow, run } = this;
    if (!run.targets) {
      const { page } = run.request;
      await wiki.indexer.scan(page ? [page, ...sourcesCitedOn(wiki.db, page)] : undefined);
      const targets = await workflow.find(wiki, run.request);
      // Setting a schedule approves its scope.
      if (targets.length > 0 && !run.schedule) {
        this.progress('Waiting for you to confirm the scope');
        const answer = await wiki.approvals.ask(await scopeRequest(wiki, workflow, targets), this.signal);
        if (answer === 'unanswered') return ['declined', 'Nobody confirmed this within two minutes.'];
        if (answer !== 'approve') return ['declined', 'You declined this.'];
      }
      Object.assign(run, { targets, budget: budgetFor(targets) });
    }
    for (const target of run.targets!.slice(run.results.length)) {
      this.signal.throwIfAborted();
      this.progress(target.title);
      run.results.push(await this.settle(target));
      run.attempt = 0;
      this.progress('');
    }
    return [run.results.every(({ state }) => state === 'done') ? 'completed' : 'partial'];
  }

  /** One target's failure is its own: the rest go on. */
  private async settle(target: Target): Promise<Result> {
    const notes: string[] = [];
    try {
      return { ...(await this.rotate(target, notes)), notes };
    } catch (error) {
      if (this.signal.aborted || hasCode(error, ...FATAL)) throw error;
      if (hasCode(error, 'skipped')) return { state: 'skipped', notes };
      if (hasCode(error, 'deferred')) return { state: 'waiting', notes };
      return { state: 'failed', notes: [...notes, failureOf(error).message] };
    }
  }

  private async rotate(target: Target, notes: string[]): Promise<Omit<Result, 'notes'>> {
    const { wiki, workflow, run, gate, signal } = this;
    const { approaches } = workflow;
    const remaining = async (): Promise<string[] | undefined> => workflow.remaining?.(wiki, target);
    // Work on an earlier target, or before a reload, may have seen to it.
    if ((await remaining())?.length === 0) return { state: 'done' };
    const written = run.changes.length;
    const isDone = async (isRoutineOver: boolean): Promise<boolean> =>
      workflow.remaining ? (await remaining())!.length === 0 : isRoutineOver || run.changes.length > written;
    // An even share of what is left, so that a model that goes round in circles on one page cannot starve the next.
    const limit = run.calls + Math.ceil((run.budget - run.calls) / (run.targets!.length - run.results.length));
    const [model, reviewer] = [await gate.model('answer'), await gate.model('review')];
    const tried: string[] = [];

    for (; run.attempt < approaches.length; run.attempt++) {
      const { name, prompt, open } = approaches[run.attempt]!;
      const progress = (label: string): void => this.progress(`${target.title}: ${label}`);
      const step: Step = {
        wiki: gate.wiki,
        target,
        strategy: name,
        signal,
        model,
        reviewer,
        permit: (request) => gate.permit(request),
        keep: (work) => work(wiki),
        explain: (why) => void (gate.explanation = why),
        note: (line) => void notes.push(line),
        progress,
      };
      this.log({ by: 'ibid', text: `${target.title}: ${name}` });
      let why: string | undefined;
      try {
        const brief = await open(step);
        if (typeof brief === 'string') why = brief;
        else {
          const outcome = await runAttempt({
            id: `${run.id}-${run.results.length}-${run.attempt}`,
            brief,
            prompt,
            model,
            signal,
            hasFallback: run.attempt < approaches.length - 1,
            spend: () => run.calls < limit && ++run.calls > 0,
            isDone: brief.isDone ?? isDone,
            written: () => run.changes.length,
            log: (logged) => this.log(logged),
            progress,
          });
          if (outcome.isDone) return { state: 'done', strategy: name };
          why = outcome.lastFault;
        }
      } catch (error) {
        if (!hasCode(error, 'another_way', 'unattended')) throw error;
        why = error.code === 'another_way' ? 'You asked for another way.' : error.message;
      }
      if (why) this.log({ by: 'ibid', text: why });
      if (approaches.length > 1) tried.push(`Tried ${name}: ${why ?? 'It did not settle the matter.'}`);
      else if (why) tried.push(why);
    }
    notes.push(...tried, ...((await remaining()) ?? []));
    return { state: 'unresolved' };
  }

  private log(step: LoggedStep): void {
    this.run.steps = [...this.run.steps, step].slice(-KEPT_STEPS);
    this.progress(this.run.label);
  }

  private progress(label: string): void {
    if (this.closing.aborted) return;
    this.run.label = label;
    saveRun(this.wiki, this.run);
  }
}
