import { batch, createEffect, createSignal, on, onCleanup } from 'solid-js';
import { type Failure, failureOf } from '../../engine/errors';
import type { ArgumentsOf, OperationName, ResultOf } from '../../engine/operations/table';
import { call, noticeCount } from './engine';

export interface Query<Result> {
  (): Result | undefined;
  failure: () => Failure | undefined;
  refresh: () => void;
  /** Whether the present arguments are still unanswered, so that the result is that of earlier ones. */
  isLoading: () => boolean;
}

const wikiChanges = noticeCount('changed');
const LONGEST_REST_MS = 1000;

/**
 * An operation's result, called again when its arguments change or `changes` rises. The last result stays until
 * the next arrives, and an equal one is no update. With undefined arguments there is no call.
 *
 * Changes that come during a call lead to one more, after a rest, so a busy engine is never swamped by its views.
 */
export function query<Name extends OperationName>(
  name: Name,
  args: () => ArgumentsOf<Name> | undefined,
  changes: () => unknown = wikiChanges,
): Query<ResultOf<Name>> {
  const [result, setResult] = createSignal<ResultOf<Name> | undefined>(undefined, {
    equals: (a, b) => JSON.stringify(a) === JSON.stringify(b),
  });
  const [failure, setFailure] = createSignal<Failure>();
  const [refreshes, setRefreshes] = createSignal(0);
  const [isLoading, setLoading] = createSignal(true);
  createEffect(() => {
    const given = args();
    let [isCurrent, isCalling, isBehind] = [true, false, false];
    onCleanup(() => (isCurrent = false));
    const settle = (value?: ResultOf<Name>, error?: unknown): void => {
      if (!isCurrent) return;
      batch(() => {
        setResult(() => value);
        setFailure(error ? failureOf(error) : undefined);
        setLoading(false);
      });
    };
    if (given === undefined) return settle();
    const catchUp = async (): Promise<void> => {
      isBehind = true;
      if (isCalling) return;
      isCalling = true;
      while (isBehind && isCurrent) {
        isBehind = false;
        const start = performance.now();
        await call(name, given).then(settle, (error: unknown) => settle(undefined, error));
        const rest = Math.min(LONGEST_REST_MS, 3 * (performance.now() - start));
        if (isBehind) await new Promise((resolve) => setTimeout(resolve, rest));
      }
      isCalling = false;
    };
    setLoading(true);
    createEffect(on([changes, refreshes], () => void catchUp()));
  });
  return Object.assign(() => result(), { failure, isLoading, refresh: () => void setRefreshes((count) => count + 1) });
}
