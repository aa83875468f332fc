export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function countBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, number> {
  const counts = new Map<K, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The first item of each key. */
export function uniqueBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first!);
}

export function sum<T>(items: Iterable<T>, valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

/** Splits into consecutive batches of about equal weight, none over `limit` unless a single item is. */
export function batchesOf<T>(items: T[], limit: number, weightOf: (item: T) => number): T[][] {
  const total = sum(items, weightOf);
  const target = total / Math.max(1, Math.ceil(total / limit));
  const batches: T[][] = [];
  let weight = 0;
  for (const item of items) {
    const next = weightOf(item);
    if (batches.length === 0 || weight >= target || weight + next > limit) {
      batches.push([]);
      weight = 0;
    }
    batches.at(-1)!.push(item);
    weight += next;
  }
  return batches;
}

/**
 * Shares items among bins of about equal weight, none over `limit` unless a single item is. There are as many bins
 * as fill whole rounds of `perRound`, if the items allow. Within a bin, items keep their order.
 */
export function evenlyPacked<T>(items: T[], limit: number, perRound: number, weightOf: (item: T) => number): T[][] {
  const weighed = items.map((item, place) => ({ item, place, weight: weightOf(item) }));
  const count = Math.ceil(sum(weighed, ({ weight }) => weight) / limit / perRound) * perRound;
  const bins: { weight: number; held: typeof weighed }[] = [];
  for (const next of weighed.sort((a, b) => b.weight - a.weight)) {
    const lightest = bins.length < count ? undefined : maxBy(bins, ({ weight }) => -weight);
    if (lightest && lightest.weight + next.weight <= limit) {
      lightest.held.push(next);
      lightest.weight += next.weight;
    } else bins.push({ weight: next.weight, held: [next] });
  }
  return bins.map(({ held }) => held.sort((a, b) => a.place - b.place).map(({ item }) => item));
}

/** Starts the heaviest work first, so that a limited pool ends evenly. The results are in the order of `items`. */
export function heaviestFirst<T, Result>(
  items: T[],
  weightOf: (item: T) => number,
  work: (item: T) => Promise<Result>,
): Promise<Result[]> {
  const weights = items.map(weightOf);
  const started: Promise<Result>[] = [];
  for (const at of [...items.keys()].sort((a, b) => weights[b]! - weights[a]!)) started[at] = work(items[at]!);
  return Promise.all(started);
}
