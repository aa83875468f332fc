import { hasCode, type IbidError } from '../errors';
import { isReplyFailure } from '../models/model';

const MAX_SPLITS = 2;

/**
 * Runs a model call over items. A reply that is cut off splits its input; `onFailure` stands in for items that
 * still get no usable reply. Any other error, such as a refused key, stops the job.
 */
export async function splitting<Item, Result>(
  items: Item[],
  call: (items: Item[]) => Promise<Result>,
  onFailure: (items: Item[], error: IbidError) => Result,
  splits: number = 0,
): Promise<Result[]> {
  try {
    return [await call(items)];
  } catch (error) {
    if (!isReplyFailure(error)) throw error;
    if (!hasCode(error, 'cut_off') || items.length < 2 || splits === MAX_SPLITS) return [onFailure(items, error)];
    const halves = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
    return (await Promise.all(halves.map((half) => splitting(half, call, onFailure, splits + 1)))).flat();
  }
}

/** Numbers count from 1. Those that point at nothing, or repeat, are dropped. */
export function pointedAt<Item>(numbers: number[], items: Item[]): Item[] {
  return [...new Set(numbers)].flatMap((number) => items[number - 1] ?? []);
}

const STRAY_NUMBERS = 3;

/** Whether a reply has gone on to repeat its numbers, or to count past the last of its `count` items. */
export function isLooping(numbers: (number | string)[], count: number): boolean {
  const sound = new Set(numbers.filter((number) => parseInt(String(number)) <= count));
  return numbers.length - sound.size >= STRAY_NUMBERS;
}

const IDLE_NUMBERS = 12;

/** Whether a reply's last numbers have for long pointed at nothing new. No sound reply does that. */
export function hasRunAway(numbers: number[], count: number): boolean {
  const lastNew = numbers.findLastIndex(
    (number, at) => number >= 1 && number <= count && numbers.indexOf(number) === at,
  );
  return numbers.length - 1 - lastNew >= IDLE_NUMBERS;
}
