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

type NoticeType = Parameters<typeof noticeCount>[0];

const LONGEST_REST_MS = 1000;
const counts = new Map<NoticeType, () => number>();

function countOf(type: NoticeType): () => number {
  if (!counts.has(type)) counts.set(type, noticeCount(type));
  return counts.get(type)!;
}

/** `next`, with the items of its lists that `last` also has taken from there, so that their rows stay as they are. */
function reusing<Result>(last: Result | undefined, next: Result): Result {
  for (const [key, items] of Object.entries(next ?? {})) {
    const earlier = (last as Record<string, unknown> | undefined)?.[key];
    if (!Array.isArray(items) || !Array.isArray(earlier)) continue;
    const known = new Map(earlier.map((item: unknown) => [JSON.stringify(item), item]));
    for (const [index, item] of items.entries()) items[index] = known.get(JSON.stringify(item)) ?? item;
  }
  return next;
}

/**
 * An operation's result, called again when its arguments change or after one of `notices`. The last result stays
 * until the next arrives, and an equal one is no update. With undefined arguments there is no call.
 *
 * Changes that come during a call lead to one more, after a rest, so a busy engine is never swamped by its views.
 */
export function query<Name extends OperationName>(
  name: Name,
  args: () => ArgumentsOf<Name> | undefined,
  notices: NoticeType[] = ['changed'],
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
        setResult((last) => reusing(last, value));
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
    createEffect(on([...notices.map(countOf), refreshes], () => void catchUp()));
  });
  return Object.assign(() => result(), { failure, isLoading, refresh: () => void setRefreshes((count) => count + 1) });
}
