import { z } from 'zod';
import { operation } from '../operation';

const job = z.object({ id: z.int() });

export const list_jobs = operation({
  description: 'List running, waiting and stopped jobs, with their progress and cost.',
  schema: z.object({}),
  run: (_args, { session }) => ({ jobs: session.wiki.jobs.list() }),
});

export const cancel_job = operation({
  description: 'Cancel a job. The replies that it has paid for are kept.',
  schema: job,
  userOnly: true,
  run: ({ id }, { session }) => session.wiki.jobs.cancel(id),
});

export const retry_job = operation({
  description: 'Run a failed or cancelled job again, and wait for its result.',
  schema: job,
  writes: true,
  run: ({ id }, { session }) => session.wiki.jobs.retry(id),
});

export const dismiss_job = operation({
  description: 'Take a stopped job off the list.',
  schema: job,
  userOnly: true,
  run: ({ id }, { session }) => session.wiki.jobs.dismiss(id),
});

export const resume = operation({
  description: 'Finish the work that a full disk, a missing folder or a withdrawn permission held up.',
  schema: z.object({}),
  writes: true,
  userOnly: true,
  run: (_args, { session }) => session.resume(),
});
