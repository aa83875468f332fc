import { createSignal } from 'solid-js';
import { type Failure, failureOf, hasCode } from '../../engine/errors';

export interface Work {
  /** Never rejects: the cause goes to `failure`. */
  run: (task: () => unknown) => Promise<void>;
  isBusy: () => boolean;
  failure: () => Failure | undefined;
}

/** The state of one task at a time, for the control that starts it. */
export function createWork(onFailure?: (error: unknown) => void): Work {
  const [isBusy, setBusy] = createSignal(false);
  const [failure, setFailure] = createSignal<Failure>();
  const run = async (task: () => unknown): Promise<void> => {
    if (isBusy()) return;
    setBusy(true);
    setFailure(undefined);
    try {
      await task();
    } catch (error) {
      if (!hasCode(error, 'cancelled')) setFailure(failureOf(error));
      onFailure?.(error);
    }
    setBusy(false);
  };
  return { run, isBusy, failure };
}
