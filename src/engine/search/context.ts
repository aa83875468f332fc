/** The one context builder: it needs no model, and serves answers, context packs and agents. */
import { groupBy, sum, unique } from '../collections';
import type { Database } from '../store/database';
import { termsOf } from '../text/analyser';
import { estimateTokens } from '../text/tokens';
import { partsOf } from './goals';
import { type ContextItem, itemsOf, withSentences } from './items';
import { findPieces, type Focus, pieceClauses } from './pieces';
import { queryTerms } from './terms';

export type { ContextItem, Quotation } from './items';

export interface Context {
  /** In reading order: a file's items together, and the best file first. */
  items: ContextItem[];
  /** What matched but did not fit, best first. */
  omitted: ContextItem[];
  tokens: number;
}

/** What an item costs beside those already chosen. */
export type CostOf = (item: ContextItem, chosen: ContextItem[]) => number;

const WEAKEST_SHARE = 0.25;
/** A passage may take this share of the room that is left. A longer one is cut down to its best sentences. */
const LARGEST_SHARE = 0.6;

function labelOf({ title, wiki, role, mark, scope }: ContextItem): string {
  return [title, wiki, role, mark, scope && `scope: ${scope}`].filter(Boolean).join('; ');
}

export function itemLine(item: ContextItem, number: number): string {
  return `[${number}] (${labelOf(item)}) ${item.text}`;
}

const lineCost: CostOf = (item) => estimateTokens(itemLine(item, 10));

/** Everything that bears on the goal, best first. Each part of a compound goal has its own best. */
export function candidatesFor(
  db: Database,
  goal: string,
  focusOn: (part: string) => Focus = () => ({}),
): ContextItem[] {
  const scores = new Map<number, number>();
  for (const part of unique([goal, ...partsOf(goal)])) {
    for (const { row, score } of findPieces(db, part, focusOn(part)))
      if (score >= Math.max(WEAKEST_SHARE, scores.get(row) ?? 0)) scores.set(row, score);
  }
  const clauses = pieceClauses(db, queryTerms(goal));
  const relevanceOf = (text: string): number => {
    const terms = termsOf(text);
    return sum(clauses, (clause) => (terms.has(clause.terms[0]!) ? clause.weight : 0));
  };
  return itemsOf(db, scores, relevanceOf).sort((a, b) => b.score - a.score);
}

/** The best sentences of a passage that `fits` accepts. The best one of all only has to pass `fitsAtAll`. */
function cutDown(
  item: ContextItem,
  fits: (cut: ContextItem) => boolean,
  fitsAtAll: typeof fits,
): ContextItem | undefined {
  const { quotations } = item;
  const worth = (at: number): number =>
    quotations[at]!.relevance! +
    0.3 * (quotations[at - 1]?.relevance ?? 0) +
    0.15 * (quotations[at + 1]?.relevance ?? 0);
  const kept = new Set<number>();
  let cut: ContextItem | undefined;
  for (const at of [...quotations.keys()].sort((a, b) => worth(b) - worth(a))) {
    const longer = withSentences(item, (index) => index === at || kept.has(index));
    if ((cut ? fits : fitsAtAll)(longer)) {
      kept.add(at);
      cut = longer;
    } else if (!cut) return undefined;
  }
  return cut;
}

/** Fills the budget from `candidates`, best first. A claim comes with those that it needs, or not at all. */
export function fitToBudget(candidates: ContextItem[], budget: number, costOf: CostOf = lineCost): Context {
  const chosen: ContextItem[] = [];
  const omitted: ContextItem[] = [];
  let tokens = 0;
  const costOfAll = (group: ContextItem[]): number =>
    sum(group.entries(), ([index, item]) => costOf(item, [...chosen, ...group.slice(0, index)]));
  for (const [index, item] of candidates.entries()) {
    if (chosen.includes(item)) continue;
    const room = budget - tokens;
    const share = index === 0 || index === candidates.length - 1 ? room : room * LARGEST_SHARE;
    const within = (limit: number) => (cut: ContextItem) => costOf(cut, chosen) <= limit;
    const needed = candidates.filter((other) => item.needs?.includes(other.claim!) && other.wiki === item.wiki);
    const fitted = item.claim || within(share)(item) ? item : cutDown(item, within(share), within(room));
    const group = fitted ? [fitted, ...needed.filter((other) => !chosen.includes(other))] : [];
    const cost = costOfAll(group);
    if (!fitted || cost > room) omitted.push(item);
    else {
      chosen.push(...group);
      tokens += cost;
    }
  }
  const items = [...groupBy(chosen, ({ wiki, path }) => `${wiki}/${path}`).values()].flatMap((group) =>
    group.sort((a, b) => Number(!a.claim) - Number(!b.claim) || a.position - b.position),
  );
  return { items, omitted: omitted.filter((item) => !chosen.includes(item)), tokens };
}

/** By keywords alone. `gatherCandidates` adds vectors, the wiki's purpose and its branches. */
export function buildContext(db: Database, goal: string, budget: number): Context {
  return fitToBudget(candidatesFor(db, goal), budget);
}
