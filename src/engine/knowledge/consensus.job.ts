/** Puts one question, with the same items, to several models, and shows where their checked answers differ. */
import { answerOf, type AnswerSentence } from '../ask/answer';
import { checkAnswer } from '../ask/check-answer';
import { ANSWER_TOKENS, answerPrompt, OPEN_PART } from '../ask/prompt';
import { type Failure, failureOf, IbidError } from '../errors';
import type { JobContext } from '../jobs/queue';
import { asTask } from '../lint/model-task';
import type { Model } from '../models/model';
import { completed, type ModelChoice, ROLES } from '../models/settings';
import { buildContext } from '../search/context';
import { estimateTokens } from '../text/tokens';
import { compareStatements } from '../trust/compare';
import type { Wiki } from '../wiki';

export interface Point {
  text: string;
  /** The models that make it. */
  models: string[];
  /** Whether the wiki's evidence supports it. */
  isSupported: boolean;
}

export interface Consensus {
  answers: { model: string; answer?: string; gap?: boolean; failure?: Failure }[];
  /** What every model that replied says. */
  agreed: Point[];
  differing: Point[];
}

const CONTEXT_TOKENS = 2500;

/** Two sentences make one point if they rest on the same quote, or say the same. */
function pointsOf(replies: { model: string; sentences: AnswerSentence[] }[]): Point[] {
  const points: (Point & { quotes: string[] })[] = [];
  for (const { model, sentences } of replies) {
    for (const { text, status, quotations } of sentences) {
      const quotes = quotations.map(({ quote }) => quote);
      const matching = points.filter(
        (point) =>
          point.quotes.some((quote) => quotes.includes(quote)) ||
          (point.quotes.length + quotes.length === 0 && compareStatements(point.text, text)?.relation === 'same'),
      );
      for (const point of matching) if (!point.models.includes(model)) point.models.push(model);
      if (matching.length === 0 || quotes.some((quote) => !matching.some((point) => point.quotes.includes(quote))))
        points.push({ text, quotes, models: [model], isSupported: status !== 'unverified' });
    }
  }
  return points.map(({ quotes: _quotes, ...point }) => point);
}

/** It asks the models of the three roles, and those in `models`. */
export function run(
  wiki: Wiki,
  { question, models: extra }: { question: string; models: ModelChoice[] },
  job: JobContext,
): Promise<Consensus> {
  return asTask(wiki, job, 'consensus', async (task, report) => {
    const configured = await Promise.all(ROLES.map((role) => wiki.models.settings.choiceFor(role)));
    const choices = new Map(
      [...extra.map(completed), ...configured].map((choice) => [
        [choice.provider, choice.baseUrl, choice.model].join(),
        choice,
      ]),
    );
    const panel = (
      await Promise.all([...choices.values()].map((choice) => wiki.models.forChoice(choice, task)))
    ).filter((model): model is Model => !!model);
    if (panel.length < 2)
      throw new IbidError(
        'too_few_models',
        'Consensus needs two models or more. Name another, or give a role its own in Settings.',
      );
    report('Asking', 0);
    const { system, user } = answerPrompt(question, []);
    const room = Math.min(...panel.map((model) => model.promptRoom(ANSWER_TOKENS))) - estimateTokens(system + user);
    const { items } = buildContext(wiki.db, question, Math.min(CONTEXT_TOKENS, room));
    if (items.length === 0) throw new IbidError('not_found', 'The wiki holds nothing on this question.');
    const reviewer = await wiki.models.forRole('review', task);
    const replies = await Promise.all(
      panel.map(async (model, at): Promise<{ model: string; sentences?: AnswerSentence[]; failure?: Failure }> => {
        const name = panel.some((other) => other !== model && other.name === model.name)
          ? `${model.name} (${at + 1})`
          : model.name;
        try {
          const { text } = await model.stream(answerPrompt(question, items), () => undefined);
          if (!text.trim()) throw new IbidError('bad_reply', "The model's reply was empty.");
          return { model: name, sentences: await checkAnswer(text.replace(OPEN_PART, ''), items, reviewer) };
        } catch (error) {
          task.signal.throwIfAborted();
          return { model: name, failure: failureOf(error) };
        }
      }),
    );
    const answered = replies.flatMap(({ model, sentences }) => (sentences ? { model, sentences } : []));
    const points = pointsOf(answered);
    const isAgreed = ({ models }: Point): boolean => answered.length > 1 && models.length === answered.length;
    return {
      answers: replies.map(({ model, sentences, failure }) => {
        const { answer, gap } = sentences ? answerOf(sentences) : ({} as Consensus['answers'][number]);
        return { model, answer, gap, failure };
      }),
      agreed: points.filter(isAgreed),
      differing: points.filter((point) => !isAgreed(point)),
    };
  });
}
