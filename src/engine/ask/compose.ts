/** From evidence to an answer: quoted by code, or written by a model and checked. */
import { maxBy, unique } from '../collections';
import { IbidError } from '../errors';
import type { Model } from '../models/model';
import { type ContextItem, fitToBudget } from '../search/context';
import { partsOf } from '../search/goals';
import { shareIn, termsOf } from '../text/analyser';
import { estimateTokens } from '../text/tokens';
import { type Answer, answerOf, type AnswerSentence } from './answer';
import { checkAnswer } from './check-answer';
import { ANSWER_TOKENS, answerPrompt, NO_ANSWER, OPEN_PART, type Setting } from './prompt';
import { quoteAnswer, quotedItem, type Rarity } from './quote-answer';

export interface Material {
  /** The question, with the subject that earlier turns give it. */
  goal: string;
  candidates: ContextItem[];
  rarity: Rarity;
}

export interface Writing extends Setting {
  question: string;
  model: Model;
  reviewer: Model | undefined;
  onText?: (soFar: string) => void;
}

/** For the answer's prompt and the judge's together. The estimate is kept a tenth under the promised 5,000. */
const PROMPT_TOKENS = 4500;
const CONTEXT_TOKENS = 2200;

/** Whatever the model says, an answer that gives one side of a dispute gives the other too. */
function withBothSides(sentences: AnswerSentence[], candidates: ContextItem[]): AnswerSentence[] {
  const cited = new Set(sentences.flatMap(({ claims }) => claims));
  const needed = new Set(candidates.flatMap(({ claim, needs = [] }) => (cited.has(claim!) ? needs : [])));
  return [...sentences, ...candidates.filter(({ claim }) => needed.has(claim!) && !cited.has(claim!)).map(quotedItem)];
}

export function quoted({ goal, candidates, rarity }: Material): Answer {
  const { items } = fitToBudget(candidates, CONTEXT_TOKENS * 2);
  const parts = partsOf(goal).map((part) => ({ part, sentences: quoteAnswer(part, items, rarity) }));
  const sentences = new Map(parts.flatMap((each) => each.sentences).map((sentence) => [sentence.text, sentence]));
  const unanswered = parts.filter((each) => each.sentences.length === 0).map(({ part }) => part);
  return answerOf(withBothSides([...sentences.values()], candidates), unanswered);
}

export async function written(
  material: Material,
  { question, model, reviewer, onText, ...setting }: Writing,
): Promise<Answer> {
  const sizeWith = (items: ContextItem[]): number => {
    const { system, user } = answerPrompt(question, items, setting);
    return estimateTokens(system + user);
  };
  const room = Math.min(CONTEXT_TOKENS, model.promptRoom(ANSWER_TOKENS) - sizeWith([]));
  const { items } = fitToBudget(material.candidates, room);
  if (items.length === 0) return answerOf([]);

  const { text, finish } = await model.stream(answerPrompt(question, items, setting), (soFar) =>
    onText?.(NO_ANSWER.startsWith(soFar.trim()) ? '' : soFar.replace(OPEN_PART, '')),
  );
  if (!text.trim()) throw new IbidError('bad_reply', "The model's reply was empty.");
  const prose = text.replace(OPEN_PART, '');
  if (prose !== text && !/\[\d/.test(prose)) return answerOf([]);
  const checked = await checkAnswer(prose, items, reviewer, PROMPT_TOKENS - sizeWith(items));
  // The last sentence of a reply that was cut off is unfinished.
  const sentences = finish === 'length' && checked.length > 1 ? checked.slice(0, -1) : checked;
  const isSupported = sentences.some(({ status }) => status !== 'unverified');
  const fallback = isSupported ? [] : quoteAnswer(material.goal, items, material.rarity);
  // Only the user's own words are shown as open, so that the line cannot carry an unchecked statement.
  const unanswered = [...text.matchAll(OPEN_PART)].map(([, part]) => closestPart(material.goal, part!));
  const answer = answerOf(withBothSides([...sentences, ...fallback], material.candidates), unique(unanswered));
  return { ...answer, model: model.name };
}

function closestPart(goal: string, words: string): string {
  const parts = partsOf(goal);
  return parts.length > 1 ? maxBy(parts, (part) => shareIn(termsOf(part), termsOf(words)))! : 'a part of the question';
}
