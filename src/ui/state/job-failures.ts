import { failureOf } from '../../engine/errors';
import { call } from './engine';

/** Waits for a job. Rejects only with a failure that no job's card shows, such as a refusal to start. */
export async function shownOnCard(job: Promise<unknown>): Promise<void> {
  try {
    await job;
  } catch (error) {
    const { message } = failureOf(error);
    if (!(await call('list_jobs', {})).jobs.some(({ failure }) => failure?.message === message)) throw error;
  }
}
