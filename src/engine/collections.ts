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
