import { z } from 'zod';
import { readChange } from '../../changes/undo';
import { countBy } from '../../collections';
import { previewRemoval, undo as undoChange } from '../../revise/reverse';
import { IbidError } from '../../errors';
import { checkedPath, isMarkdown, stemOf } from '../../folder/paths';
import { findDocument } from '../../store/queries';
import { AUDIT_VIEWS, auditRows, type AuditView } from '../../trust/audit-views';
import { rollBack, versionsOf } from '../../trust/versions';
import type { Wiki } from '../../wiki';
import { operation } from '../operation';
import { pathOfPage } from '../../store/page-argument';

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

export const undo = operation({
  description: "Undo a change. Later edits, the user's text and other sources' evidence stay.",
  schema: z.object({ change: z.string() }),
  writes: true,
  run: async ({ change }, { session, actor }) => ({ change: await undoChange(session.wiki, change, actor) }),
});

export const read_change = operation({
  description: 'Read one change: the text of each file before and after, the originals that it moved, and its events.',
  schema: z.object({ change: z.string() }),
  run: ({ change }, { session }) => readChange(session.wiki.folder, change),
});

/** A page that has been deleted still has a history, under its path. */
function versionedPath({ db }: Wiki, page: string): string {
  const path = checkedPath(db.one('SELECT 1 FROM edits WHERE path = ?', page) ? page : pathOfPage(db, page));
  if (!isMarkdown(path) || findDocument(db, path)?.kind === 'source')
    throw new IbidError('not_found', `There is no page “${page}”.`);
  return path;
}

export const page_history = operation({
  description: 'List the versions of a page, newest first, each with its difference from the one before.',
  schema: z.object({ page: z.string(), limit: z.int().positive().default(30) }),
  run: ({ page, limit }, { session: { wiki } }) => versionsOf(wiki, versionedPath(wiki, page), limit),
});

export const rollback = operation({
  description: 'Put a page back to how a change left it, or found it. The rollback is a change too, and can be undone.',
  schema: z.object({ page: z.string(), change: z.string(), side: z.enum(['after', 'before']).default('after') }),
  writes: true,
  async run({ page, ...version }, { session: { wiki }, actor }) {
    const path = versionedPath(wiki, page);
    const change = await wiki.writer.change({ reason: `Roll back ${stemOf(path)}`, actor }, (workspace) =>
      rollBack(wiki, workspace, path, version),
    );
    return { change };
  },
});

export const preview_removal = operation({
  description: 'Show what removing a source would do to the pages.',
  schema: z.object({ path: z.string() }),
  run: ({ path }, { session }) => previewRemoval(session.wiki, checkedPath(path)),
});

export const audit_log = operation({
  description: 'List the ingests, queries, events, citations, or tokens and cost.',
  schema: z.object({
    view: z.enum(Object.keys(AUDIT_VIEWS) as AuditView[]),
    filter: z.string().default(''),
    limit: z.int().positive().default(100),
  }),
  userOnly: true,
  run: ({ view, filter, limit }, { session }) => auditRows(session.wiki.db, view, filter, limit),
});
