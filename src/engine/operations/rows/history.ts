import { z } from 'zod';
import { undo as undoChange } from '../../compile/reverse';
import { operation } from '../operation';

export const list_changes = operation({
  description: 'List the changes made to the wiki, newest first.',
  schema: z.object({ limit: z.int().positive().default(200) }),
  run({ limit }, { session }) {
    const rows = session.wiki.db.all<{
      id: string;
      at: string;
      actor: string;
      reason: string;
      undone: number;
      paths: string;
    }>(
      `SELECT id, at, actor, reason, undone, (SELECT json_group_array(path) FROM edits WHERE change = id) AS paths
       FROM changes ORDER BY id DESC LIMIT ?`,
      limit,
    );
    return { changes: rows.map((row) => ({ ...row, undone: !!row.undone, paths: JSON.parse(row.paths) as string[] })) };
  },
});

export const undo = operation({
  description: "Undo a change. Later edits, the user's text and other sources' evidence stay.",
  schema: z.object({ change: z.string() }),
  writes: true,
  run: async ({ change }, { session, actor }) => ({ change: await undoChange(session.wiki, change, actor) }),
});
