import { type Failure, failureOf, IbidError, isTrouble, TROUBLES } from '../errors';
import type { Database } from '../store/database';

export type JobState = 'queued' | 'running' | 'done' | 'failed' | 'cancelled';

export interface Progress {
  label: string;
  /** From 0 to 1. */
  fraction: number;
  tokens?: number;
  /** Null where the model's price is unknown. */
  dollars?: number | null;
}

export interface Job {
  id: number;
  kind: string;
  title: string;
  state: JobState;
  failure?: Failure;
  progress?: Progress;
}

export interface JobContext {
  id: number;
  signal: AbortSignal;
  report: (progress: Progress) => void;
}

/** Must be safe to run again from the start: that is how a job resumes after a reload, and how it is retried. */
export type JobHandler = (input: never, context: JobContext) => Promise<unknown>;

interface JobRow {
  id: number;
  kind: string;
  title: string;
  input: string;
  state: JobState;
  failure: string | null;
}

/** Runs jobs one at a time, and keeps them in SQLite so that they outlive the tab. */
export class JobQueue {
  private readonly waiters = new Map<number, PromiseWithResolvers<unknown>>();
  private readonly progress = new Map<number, Progress>();
  private current?: { id: number; controller: AbortController };
  private draining?: Promise<void>;
  private stopped = true;
  /** Set when the cache refuses to record a job's state. Taking up the next job would fail in the same way. */
  private isJammed = false;

  constructor(
    private readonly db: Database,
    private readonly handlerFor: (kind: string) => JobHandler,
    private readonly notify: (notice: { type: 'jobs' } | ({ type: 'problem' } & Failure)) => void,
  ) {}

  /** Starts work, beginning with whatever an earlier tab left unfinished or storage held up. */
  start(): void {
    this.db.run(`DELETE FROM jobs WHERE state = 'done'`);
    this.db.run(
      `UPDATE jobs SET state = 'queued', failure = NULL
       WHERE (state = 'running' AND id IS NOT ?) OR failure ->> 'code' IN (SELECT value FROM json_each(?))`,
      this.current?.id,
      JSON.stringify(TROUBLES),
    );
    this.stopped = this.isJammed = false;
    this.drain();
  }

  /** Interrupts the running job, which the next `start` takes up again. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.current?.controller.abort();
    await this.draining;
    for (const { reject } of this.waiters.values())
      reject(new IbidError('closed', 'The wiki was closed. The job resumes when it is next opened.'));
  }

  run<Result>(kind: string, title: string, input: unknown): Promise<Result> {
    const id = this.db.insert(
      `INSERT INTO jobs VALUES (NULL, ?, ?, ?, 'queued', NULL)`,
      kind,
      title,
      JSON.stringify(input),
    );
    return this.resultOf(id) as Promise<Result>;
  }

  retry(id: number): Promise<unknown> {
    const state = this.db.value<JobState>('SELECT state FROM jobs WHERE id = ?', id);
    if (state !== 'failed' && state !== 'cancelled') throw new IbidError('not_found', `There is no stopped job ${id}.`);
    this.setState(id, 'queued');
    return this.resultOf(id);
  }

  cancel(id: number): void {
    if (this.current?.id === id) this.current.controller.abort();
    else if (this.db.one(`SELECT 1 FROM jobs WHERE id = ? AND state = 'queued'`, id)) {
      this.fail(id, { code: 'cancelled', message: 'Cancelled.' });
    }
  }

  dismiss(id: number): void {
    this.db.run(`DELETE FROM jobs WHERE id = ? AND state NOT IN ('queued', 'running')`, id);
    this.notify({ type: 'jobs' });
  }

  list(): Job[] {
    return this.db.all<JobRow>('SELECT * FROM jobs ORDER BY id').map(({ id, kind, title, state, failure }) => ({
      id,
      kind,
      title,
      state,
      failure: failure ? (JSON.parse(failure) as Failure) : undefined,
      progress: this.progress.get(id),
    }));
  }

  async idle(): Promise<void> {
    while (this.draining) await this.draining;
  }

  private resultOf(id: number): Promise<unknown> {
    if (this.isJammed) this.start();
    const waiter = Promise.withResolvers();
    this.waiters.set(id, waiter);
    this.notify({ type: 'jobs' });
    this.drain();
    return waiter.promise.finally(() => this.waiters.delete(id));
  }

  private next(): JobRow | undefined {
    return this.stopped || this.isJammed
      ? undefined
      : this.db.one(`SELECT * FROM jobs WHERE state = 'queued' ORDER BY id LIMIT 1`);
  }

  private drain(): void {
    const job = this.draining ? undefined : this.next();
    if (!job) return;
    this.draining = this.execute(job)
      .catch((error: unknown) => this.jam(failureOf(error)))
      .finally(() => {
        this.current = this.draining = undefined;
        this.drain();
      });
  }

  private async execute({ id, kind, input }: JobRow): Promise<void> {
    const controller = new AbortController();
    this.current = { id, controller };
    const report = (progress: Progress): void => {
      this.progress.set(id, progress);
      this.notify({ type: 'jobs' });
    };
    try {
      this.setState(id, 'running');
      const result = await this.handlerFor(kind)(JSON.parse(input) as never, { id, signal: controller.signal, report });
      this.setState(id, 'done');
      this.progress.delete(id);
      this.waiters.get(id)?.resolve(result);
    } catch (error) {
      if (!this.stopped) this.fail(id, failureOf(error));
    }
  }

  private jam({ code, message }: Failure): void {
    this.isJammed = true;
    this.notify({ type: 'problem', code, message });
    for (const { reject } of this.waiters.values()) reject(new IbidError(code, message));
  }

  private fail(id: number, failure: Failure): void {
    this.waiters.get(id)?.reject(new IbidError(failure.code, failure.message));
    if (isTrouble(failure)) this.notify({ type: 'problem', ...failure });
    this.setState(id, failure.code === 'cancelled' ? 'cancelled' : 'failed', failure);
  }

  private setState(id: number, state: JobState, failure?: Failure): void {
    this.db.run('UPDATE jobs SET state = ?, failure = ? WHERE id = ?', state, failure && JSON.stringify(failure), id);
    this.notify({ type: 'jobs' });
  }
}
