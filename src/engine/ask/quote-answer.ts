/** An answer with no model: the sentences that cover most of the question. */
import { maxBy, sum } from '../collections';
import type { ContextItem } from '../search/context';
import { queryTerms } from '../search/terms';
import { analyse, shareIn, termsOf } from '../text/analyser';
import { properNames } from '../text/names';
import type { AnswerSentence } from './answer';

/** How much it says that a text has a term. */
export type Rarity = (term: string) => number;

interface Candidate {
  item: ContextItem;
  own: Set<string>;
  /** With those of its title and heading. */
  terms: Set<string>;
}

const MAX_SENTENCES = 3;
/** Below this share of the question's weight, a sentence is about something else. */
const MIN_COVERAGE = 0.5;
const MIN_CHAIN_COVERAGE = 0.7;
const ASKING_WORDS = termsOf(
  `many much long tell me about explain describe can could should mean happen know known say said please my our also
   located situated called year name kind one him them 什么 哪个 哪里 谁 多少 吗 呢 что кто где когда какой сколько`,
);
/** Taken out before the question is cut into pairs of characters, which would straddle them. */
const UNSPACED_ASKING_WORDS = /什么时候|是什么|为什么|什么|何时|哪一?年|在?哪里|哪个|有?多少|有多|[是]?谁|[吗呢]/g;
const WANTS_FIGURE = /\b(when|how (many|much|long|tall|high|old|far|deep|large|big)|what year)\b/i;
const WANTS_AMOUNT = /\bhow (many|long|tall|high|old|far|deep)\b/i;
const AMOUNT =
  /\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|millions?|dozens?|half|no|none|both|several|few|many|(an?|per) (hour|day|week|month|year|decade|century))\b/i;
/** Words that a question and its answer seldom share. */
const EQUIVALENTS = [
  'tall high height',
  'deep depth',
  'wide width',
  'built build completed constructed',
  'died die death',
  'born birth',
  'wrote written write',
].map(analyse);

export function quotedItem({ text, mark, scope, quotations, claim }: ContextItem): AnswerSentence {
  return { text, status: 'quoted', mark, scope, quotations, claims: claim ? [claim] : [], opensParagraph: true };
}

const holds = (terms: Set<string>, term: string): boolean =>
  (EQUIVALENTS.find((group) => group.includes(term)) ?? [term]).some((form) => terms.has(form));

function candidatesIn(items: ContextItem[]): Candidate[] {
  return items
    .flatMap((item) =>
      item.claim ? [item] : item.quotations.map((each) => ({ ...item, text: each.text, quotations: [each] })),
    )
    .map((item) => ({ item, own: termsOf(item.text), terms: termsOf(`${item.title} ${item.section} ${item.text}`) }));
}

/** Two sentences, of which the first names the page of the second, for a question that takes two steps. */
function bestChain(
  candidates: Candidate[],
  coverage: (...sets: Set<string>[]) => number,
): { items: ContextItem[]; covered: number } | undefined {
  const chains = candidates.flatMap((first) =>
    candidates
      .filter(({ item }) => item.path !== first.item.path && shareIn(termsOf(item.title), first.own) === 1)
      .filter((second) => coverage(first.terms, second.own) > coverage(first.terms))
      .map((second) => ({ items: [first.item, second.item], covered: coverage(first.terms, second.terms) })),
  );
  return maxBy(chains, ({ covered }) => covered);
}

export function quoteAnswer(question: string, items: ContextItem[], rarity: Rarity): AnswerSentence[] {
  const asked = queryTerms(question.replace(UNSPACED_ASKING_WORDS, ' ')).filter((term) => !ASKING_WORDS.has(term));
  const weights = new Map(asked.map((term) => [term, rarity(term)]));
  const coverage = (...sets: Set<string>[]): number =>
    sum(weights, ([term, weight]) => (sets.some((terms) => holds(terms, term)) ? weight : 0)) /
    sum(weights.values(), Number);
  const names = termsOf(properNames(question).join(' '));
  // A sentence that only shares the question's subject says nothing about what was asked of it.
  const isToThePoint = ({ item, terms }: Candidate): boolean => {
    const title = termsOf(item.title);
    const point = asked.filter((term) => !names.has(term) && !title.has(term));
    return point.length === 0 || point.some((term) => holds(terms, term));
  };

  const candidates = candidatesIn(items);
  const fitting = candidates.filter(
    (candidate) => coverage(candidate.terms) >= MIN_COVERAGE && isToThePoint(candidate),
  );
  const scored = fitting
    .filter(({ item }) => !WANTS_AMOUNT.test(question) || AMOUNT.test(item.text))
    .map(({ item, own, terms }) => {
      const bonus =
        coverage(own) / 4 + item.score / 10 + (WANTS_FIGURE.test(question) && /\d/.test(item.text) ? 0.15 : 0);
      return {
        item,
        covered: coverage(terms),
        score: coverage(terms) + bonus - (item.mark === 'superseded' ? 0.3 : 0),
      };
    })
    .sort((a, b) => b.score - a.score);
  const single = scored[0]?.covered ?? 0;
  const chain = single < 1 ? bestChain(candidates, coverage) : undefined;
  if (chain && chain.covered >= Math.max(MIN_CHAIN_COVERAGE, single + 0.1)) return chain.items.map(quotedItem);
  const best = scored.filter(({ score }) => score >= scored[0]!.score * 0.85);
  const distinct = best.filter(({ item }, index) => best.findIndex((other) => other.item.text === item.text) === index);
  return distinct.slice(0, MAX_SENTENCES).map(({ item }) => quotedItem(item));
}
