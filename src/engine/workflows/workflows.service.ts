import { failureOf } from '../errors';
import type { Wiki } from '../wiki';
import { Runner } from './runner';
import { takeDue } from './schedules';

const TICK_MS = 60_000;

/** Resumes unfinished runs, catches up on schedules, and keeps to them for as long as the wiki is open. */
export function start(wiki: Wiki, closing: AbortSignal): void {
  const runner = new Runner(wiki, closing);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const runDue = async (): Promise<void> => {
    for (let due = takeDue(wiki); due; due = closing.aborted ? undefined : takeDue(wiki))
      await runner.finished(runner.start(due.workflow, {}, due.id));
  };
  const tick = (): void =>
    void runDue()
      .catch((error: unknown) => wiki.notify({ type: 'problem', ...failureOf(error) }))
      .then(() => (timer = closing.aborted ? undefined : setTimeout(tick, TICK_MS)));
  closing.addEventListener('abort', () => clearTimeout(timer));
  tick();
}
