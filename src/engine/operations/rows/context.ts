import { z } from 'zod';
import { contextFor, type Intent, INTENTS } from '../../knowledge/context';
import { operation } from '../operation';

const topic = z.string().trim().min(1);

export const context = operation({
  description: 'Gather the claims, decisions, annotations and docs for a goal that fit a budget of tokens.',
  schema: z.object({
    goal: topic.describe('A topic, an entity, or a task such as "add a dead letter queue"'),
    budget: z.int().min(1).max(1_000_000).default(4000).describe('The most tokens to return'),
    intent: z
      .enum(Object.keys(INTENTS) as Intent[])
      .optional()
      .describe("What the context is for; by default, read from the goal's first word"),
    entity: topic.max(300).optional().describe('What the task is about, such as src/billing.ts:charge'),
    to: topic.max(300).optional().describe("A second topic: the chain of pages from the goal's to it is explained"),
  }),
  run: (request, { session }) => contextFor(session.wiki, { ...request, goal: request.goal.slice(0, 2000) }),
});
