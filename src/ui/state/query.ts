import { batch, createEffect, createSignal, onCleanup } from 'solid-js';
import { type Failure, failureOf } from '../../engine/errors';
import type { ArgumentsOf, OperationName, ResultOf } from '../../engine/operations/table';
import { call, noticeCount } from './engine';

export interface Query<Result> {
  (): Result | undefined;
  failure: () => Failure | undefined;
  refresh: () => void;
  /** Whether a call is under way, so that the result may be that of earlier arguments. */
  isLoading: () => boolean;
}

const wikiChanges = noticeCount('changed');

/**
 * An operation's result, called again when its arguments change or `changes` rises. The last result stays until
 * the next arrives, and an equal one is no update. With undefined arguments there is no call.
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
    changes();
    refreshes();
    const given = args();
    let isCurrent = true;
    onCleanup(() => (isCurrent = false));
    const settle = (value?: ResultOf<Name>, error?: unknown): void => {
      if (!isCurrent) return;
      batch(() => {
        setResult(() => value);
        setFailure(error ? failureOf(error) : undefined);
        setLoading(false);
      });
    };
    setLoading(true);
    if (given === undefined) settle();
    else call(name, given).then(settle, (error: unknown) => settle(undefined, error));
  });
  return Object.assign(() => result(), { failure, isLoading, refresh: () => void setRefreshes((count) => count + 1) });
}
