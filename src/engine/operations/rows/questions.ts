import { z } from 'zod';
import { ask as answerQuestion } from '../../ask/ask';
import { operation } from '../operation';

export * from './search';

export const ask = operation({
  description: 'Answer a question from the wiki, with checked citations.',
  schema: z.object({
    question: z.string().trim().min(1).max(2000),
    stream: z.string().optional().describe("An id for the notices that carry the model's words as they come"),
  }),
  run: ({ question, stream }, { session: { wiki } }) =>
    answerQuestion(wiki, question, (text) => stream && wiki.notify({ type: 'answer', stream, text })),
});
