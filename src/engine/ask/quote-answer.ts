/** An answer with no model: the sentences that cover most of the question. */
import { sum } from '../collections';
import type { ContextItem } from '../search/context';
import { frequencyOf, queryTerms } from '../search/terms';
import type { Database } from '../store/database';
import { termsOf } from '../text/analyser';
import type { AnswerSentence } from './answer';

const MAX_SENTENCES = 3;
/** Below this share of the question's weight, a sentence is about something else. */
const MIN_COVERAGE = 0.5;
const ASKING_WORDS = termsOf('many much long tell me about explain describe can could should mean happen');

export function quotedItem(item: ContextItem): AnswerSentence {
  return { text: item.text, status: 'quoted', mark: item.mark, quotations: item.quotations, opensParagraph: true };
}

export function quoteAnswer(db: Database, question: string, items: ContextItem[]): AnswerSentence[] {
  const pieces = db.value<number>(
    'SELECT coalesce((SELECT max(row) FROM claims), 0) + coalesce((SELECT max(row) FROM passages), 0)',
  )!;
  const weights = queryTerms(question)
    .filter((term) => !ASKING_WORDS.has(term))
    .map((term) => {
      const frequency = frequencyOf(db, 'claim', term) + frequencyOf(db, 'passage', term);
      return { term, weight: Math.log(2 + pieces / (frequency + 2)) };
    });
  const coverage = (text: string): number => {
    const terms = termsOf(text);
    return sum(weights, ({ term, weight }) => (terms.has(term) ? weight : 0)) / sum(weights, ({ weight }) => weight);
  };
  const wantsFigure = /\b(when|how (many|much|long|tall|high|old|far|deep|large)|what year)\b/i.test(question);
  const candidates = items
    .flatMap((item) =>
      item.claim
        ? [item]
        : item.quotations.map((quotation) => ({ ...item, text: quotation.text, quotations: [quotation] })),
    )
    .map((item) => {
      const covered = coverage(`${item.title} ${item.text}`);
      const bonus = coverage(item.text) / 4 + item.score / 10 + (wantsFigure && /\d/.test(item.text) ? 0.15 : 0);
      return { item, covered, score: covered + bonus - (item.mark === 'superseded' ? 0.3 : 0) };
    })
    .filter(({ covered }) => covered >= MIN_COVERAGE)
    .sort((a, b) => b.score - a.score);
  const best = candidates.filter(({ score }) => score >= candidates[0]!.score * 0.85);
  return [...new Map(best.map(({ item }) => [item.text, item])).values()].slice(0, MAX_SENTENCES).map(quotedItem);
}
