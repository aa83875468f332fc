import { IbidError } from '../errors';
import type { JobContext } from '../jobs/queue';
import type { Model, Task } from '../models/model';
import type { Wiki } from '../wiki';

export type Report = (label: string, fraction: number) => void;

/** Runs a job's work as one task: its progress carries the cost so far, and the cost is recorded however it ends. */
export async function asTask<Result>(
  wiki: Wiki,
  job: JobContext,
  purpose: string,
  work: (task: Task, report: Report) => Promise<Result>,
): Promise<Result> {
  const spent: { tokens: number; dollars: number | null } = { tokens: 0, dollars: 0 };
  const stop = new AbortController();
  const task: Task = {
    purpose,
    signal: AbortSignal.any([job.signal, stop.signal]),
    onCost({ inputTokens, outputTokens, dollars }) {
      spent.tokens += inputTokens + outputTokens;
      spent.dollars = dollars === null || spent.dollars === null ? null : spent.dollars + dollars;
    },
  };
  try {
    return await work(task, (label, fraction) => job.report({ label, fraction, ...spent }));
  } finally {
    stop.abort();
    await wiki.models.ledger.flush();
  }
}

export async function reviewerFor(wiki: Wiki, task: Task): Promise<Model> {
  const model = await wiki.models.forRole('review', task);
  if (!model) throw new IbidError('no_model', 'This needs a model. Choose one in Settings.');
  return model;
}
