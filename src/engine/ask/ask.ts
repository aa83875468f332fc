import { IbidError } from '../errors';
import { buildContext, type ContextItem } from '../search/context';
import { estimateTokens } from '../text/tokens';
import { openDisputes } from '../trust/standing';
import type { Wiki } from '../wiki';
import { type Answer, answerOf, type AnswerSentence } from './answer';
import { checkAnswer } from './check-answer';
import { ANSWER_TOKENS, answerPrompt, NO_ANSWER } from './prompt';
import { quoteAnswer, quotedItem } from './quote-answer';

const CONTEXT_TOKENS = 2500;

/** Whatever the model says, an answer that gives one side of a dispute gives the other too. */
function withBothSides(wiki: Wiki, sentences: AnswerSentence[], items: ContextItem[]): AnswerSentence[] {
  const isCited = ({ quotations }: ContextItem): boolean =>
    sentences.some((sentence) => sentence.quotations.some((cited) => quotations.some((own) => own === cited)));
  const cited = new Set(items.filter(isCited).map(({ claim }) => claim));
  const missing = openDisputes(wiki.db).flatMap(({ claims }) =>
    claims.some((id) => cited.has(id)) ? claims.filter((id) => !cited.has(id)) : [],
  );
  return [...sentences, ...items.filter(({ claim }) => missing.includes(claim!)).map(quotedItem)];
}

/** `onText` gets a model's unchecked words as they come. */
export async function ask(wiki: Wiki, question: string, onText: (soFar: string) => void): Promise<Answer> {
  const task = { purpose: 'answer', signal: new AbortController().signal };
  const model = await wiki.models.forRole('answer', task);
  const { system, user } = answerPrompt(question, []);
  const room = model ? model.promptRoom(ANSWER_TOKENS) - estimateTokens(system + user) : Infinity;
  const { items, omitted } = buildContext(wiki.db, question, Math.min(CONTEXT_TOKENS, room));
  const complete = (sentences: AnswerSentence[]): Answer =>
    answerOf(withBothSides(wiki, sentences, [...items, ...omitted]));
  if (!model || items.length === 0) return complete(quoteAnswer(wiki.db, question, items));

  try {
    const { text, finish } = await model.stream(answerPrompt(question, items), (soFar) =>
      onText(NO_ANSWER.startsWith(soFar.trim()) ? '' : soFar),
    );
    if (!text.trim()) throw new IbidError('bad_reply', "The model's reply was empty.");
    if (text.includes(NO_ANSWER)) return answerOf([]);
    const checked = await checkAnswer(text, items, await wiki.models.forRole('review', task));
    // The last sentence of a reply that was cut off is unfinished.
    const sentences = finish === 'length' && checked.length > 1 ? checked.slice(0, -1) : checked;
    const isSupported = sentences.some(({ status }) => status !== 'unverified');
    return complete(isSupported ? sentences : [...sentences, ...quoteAnswer(wiki.db, question, items)]);
  } finally {
    await wiki.models.ledger.flush();
  }
}
