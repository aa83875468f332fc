import { z } from 'zod';
import { operation } from '../operation';

export const list_approvals = operation({
  description: "List the requests that wait for the user's approval.",
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => ({ approvals: session.approvals.list() }),
});

export const answer_approval = operation({
  description: 'Approve or decline a waiting request.',
  schema: z.object({ id: z.string(), answer: z.string() }),
  userOnly: true,
  run: ({ id, answer }, { session }) => session.approvals.answer(id, answer),
});
