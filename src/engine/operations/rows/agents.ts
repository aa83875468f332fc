import { z } from 'zod';
import { setStandingApproval, standingApprovals } from '../agent-gate';
import { operation } from '../operation';

export const list_standing_approvals = operation({
  description: 'List the operations that agents may run in this wiki without asking.',
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => ({ operations: standingApprovals(session.wiki) }),
});

export const set_standing_approval = operation({
  description: 'Let agents run one operation in this wiki without asking, or take that back.',
  schema: z.object({ operation: z.string(), allowed: z.boolean() }),
  userOnly: true,
  run: (args, { session }) => setStandingApproval(session.wiki, args.operation, args.allowed),
});
