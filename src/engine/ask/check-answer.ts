/** Code checks each sentence of a model's answer, and the judge takes those in doubt. */
import { maxBy } from '../collections';
import type { Model } from '../models/model';
import type { ContextItem } from '../search/context';
import { termsOf } from '../text/analyser';
import { sentencesOf } from '../text/sentences';
import { estimateTokens } from '../text/tokens';
import { foldSpace } from '../text/words';
import { checkClaim } from '../trust/check';
import { judge } from '../trust/judge';
import type { AnswerSentence } from './answer';
import { quotedItem } from './quote-answer';

const MARKERS = /\s*\[(\d+(?:\s*,\s*\d+)*)\]/g;
const MAX_QUOTATIONS = 3;
const JUDGE_OVERHEAD = 200;
const CASE_OVERHEAD = 12;

/** The fewest sentences of a passage that cover the words of `text`. */
function supportIn(item: ContextItem, text: string): ContextItem['quotations'] {
  if (item.claim) return item.quotations;
  const uncovered = termsOf(text);
  const gain = (quotation: { text: string }): number =>
    [...termsOf(quotation.text)].filter((term) => uncovered.has(term)).length;
  const chosen: ContextItem['quotations'] = [];
  for (
    let best = maxBy(item.quotations, gain);
    best && gain(best) > 0 && chosen.length < MAX_QUOTATIONS;
    best = maxBy(item.quotations, gain)
  ) {
    chosen.push(best);
    for (const term of termsOf(best.text)) uncovered.delete(term);
  }
  return chosen;
}

/** A model may put the numbers before a sentence's full stop or after it. */
function citedSentences(
  reply: string,
  items: ContextItem[],
): { text: string; cited: ContextItem[]; opensParagraph: boolean }[] {
  return reply.split(/\n+/).flatMap((paragraph) =>
    sentencesOf(paragraph.replace(/([.!?。])((?:\s*\[[\d,\s]+\])+)/g, '$2$1').replace(/^\s*[-*] |\*\*/g, ''))
      .map((sentence, index) => ({
        text: foldSpace(sentence.replace(MARKERS, '')),
        cited: [...sentence.matchAll(MARKERS)].flatMap((match) =>
          match[1]!.split(',').flatMap((number) => items[Number(number) - 1] ?? []),
        ),
        opensParagraph: index === 0,
      }))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text)),
  );
}

/** The judge sees no more than `judgeTokens`. A sentence that it does not see stays unverified. */
export async function checkAnswer(
  reply: string,
  items: ContextItem[],
  reviewer: Model | undefined,
  judgeTokens: number = Infinity,
): Promise<AnswerSentence[]> {
  const sentences = citedSentences(reply, items).map(({ text, cited, opensParagraph }) => {
    const quotations = cited.flatMap((item) => supportIn(item, text));
    const quotes = quotations.map((quotation) => quotation.text);
    const mark = cited.find((item) => item.mark)?.mark;
    const context = [
      ...cited.map(({ title }) => title),
      ...quotations.map(({ name }) => name),
      ...cited.flatMap(({ scope }) => scope ?? []),
      mark ? 'sources disagree' : '',
    ].join('; ');
    const isQuoted = quotes.includes(text) || cited.some((item) => item.claim && item.text === text);
    const check = checkClaim(
      text,
      [...quotes, ...cited.filter(({ claim }) => claim).map((item) => item.text)].join(' '),
      context,
    );
    // An answer may use words of its own, but no figure, name or negation of its own.
    const isInDoubt = !isQuoted && quotes.length > 0 && (check.ok || check.onlyWording);
    const claims = cited.flatMap(({ claim }) => claim ?? []);
    return { text, cited, quotations, claims, quotes, mark, context, opensParagraph, isQuoted, isInDoubt };
  });

  let room = judgeTokens - JUDGE_OVERHEAD;
  const doubtful = sentences
    .filter(({ isInDoubt }) => isInDoubt)
    .filter(
      ({ text, quotes, context }) =>
        (room -= estimateTokens([text, context, ...quotes].join(' ')) + CASE_OVERHEAD) >= 0,
    );
  const verdicts = reviewer
    ? await judge(
        reviewer,
        doubtful.map(({ text, quotes, context }) => ({ sentence: text, quotes, context })),
      )
    : [];
  return sentences.flatMap((sentence): AnswerSentence | AnswerSentence[] => {
    const { text, quotations, claims, mark, opensParagraph, isQuoted } = sentence;
    const scope = sentence.cited.flatMap((item) => item.scope ?? []).join('; ') || undefined;
    if (isQuoted || verdicts[doubtful.indexOf(sentence)])
      return { text, quotations, claims, mark, scope, opensParagraph, status: isQuoted ? 'quoted' : 'checked' };
    // A dispute is too important to lose to the model's way of putting it, so its sides are quoted instead.
    if (mark === 'disputed') return sentence.cited.filter((item) => item.mark).map(quotedItem);
    return { text, quotations: [], claims: [], opensParagraph, status: 'unverified' };
  });
}
