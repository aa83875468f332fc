import { z } from 'zod';
import { countBy } from '../../collections';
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

export const changes_after = operation({
  description: 'List the changes made after one, oldest first, with the files and the events of each.',
  schema: z.object({ change: z.string().optional().describe('Without it, only the id of the latest is given') }),
  run({ change }, { session }) {
    const { db } = session.wiki;
    const latest = db.value<string | null>('SELECT max(id) FROM changes') ?? '';
    const rows = db.all<{ id: string; at: string; actor: string; reason: string }>(
      'SELECT id, at, actor, reason FROM changes WHERE id > ? ORDER BY id',
      change ?? latest,
    );
    const changes = rows.map((row) => ({
      ...row,
      paths: db.column<string>('SELECT path FROM edits WHERE change = ?', row.id),
      events: Object.fromEntries(
        countBy(db.column<string>('SELECT type FROM events WHERE change = ?', row.id), String),
      ),
    }));
    return { latest, changes };
  },
});
