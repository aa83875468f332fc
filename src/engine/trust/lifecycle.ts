/** A page's status follows from its claims and sources, unless a person has set it. */
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { isReserved } from '../folder/layout';
import { setFrontmatter, textOf } from '../markdown/frontmatter';
import type { Page } from '../markdown/page';
import { frameLinesOf } from '../store/authorship';
import type { Database } from '../store/database';
import type { EventFields, Status, WikiEvent } from '../store/events';
import { pathsOf } from '../store/history';
import { isOutdated, listSources } from '../store/sources';
import { plural } from '../text/words';

export interface Condition {
  disputes: number;
  /** How many warnings have it withheld; zero if it is not. */
  gatedBy: number;
  /** The sources that have changed or gone since they were cited. */
  outdated: string[];
  isStaged: boolean;
  /** Whether lint finds a broken citation or an unsupported claim. */
  isFaulty: boolean;
}

export interface Transition {
  from?: string;
  to: string;
  reason: string;
  actor: string;
  /** Absent for an edit by hand that no change has recorded yet. */
  at?: string;
  change?: string;
}

export const BY_HAND = 'Edited by hand.';

const OF_PAGE = `page IN (SELECT value FROM json_each(?)) AND +type = 'status'`;

export function statusOn(page: Page): string | undefined {
  return textOf(page.frontmatter.data.status)?.toLowerCase();
}

export function pagesCiting(db: Database, source: string): string[] {
  return db.column(
    'SELECT DISTINCT d.path FROM evidence e JOIN claims c ON c.row = e.claim JOIN documents d ON d.id = c.document WHERE e.source = ?',
    source,
  );
}

export function derivedStatus(current: string | undefined, condition: Condition): { status: Status; reason: string } {
  const { disputes, gatedBy, outdated, isStaged, isFaulty } = condition;
  if (gatedBy > 0)
    return { status: 'contradicted', reason: `Withheld: a review raised ${plural(gatedBy, 'warning')}.` };
  if (disputes > 0) return { status: 'contradicted', reason: `Sources disagree: ${plural(disputes, 'dispute')}.` };
  if (outdated.length > 0) return { status: 'stale', reason: `${outdated.join(', ')} changed or went missing.` };
  if (isStaged) return { status: 'draft', reason: 'Staged for review.' };
  if (current === 'draft' && isFaulty) return { status: 'draft', reason: 'Lint found a fault.' };
  const reasons: Record<string, string> = {
    contradicted: 'Nothing is in dispute any more.',
    stale: 'Its sources are up to date again.',
  };
  return { status: 'active', reason: reasons[current ?? ''] ?? 'Lint found no fault.' };
}

/** The latest transition that is in effect, and the latest of all: a partial undo leaves the status of that one. */
function lastTransitions(db: Database, path: string, pending: WikiEvent[]): EventFields['status'][] {
  const fresh = pending.findLast((event) => event.type === 'status' && event.page === path);
  if (fresh?.type === 'status') return [fresh];
  const paths = JSON.stringify(pathsOf(db, path));
  return ['live_events', 'events']
    .flatMap((table) =>
      db.column<string>(`SELECT data FROM ${table} WHERE ${OF_PAGE} ORDER BY position DESC LIMIT 1`, paths),
    )
    .map((data) => JSON.parse(data) as EventFields['status']);
}

/** Whose the page's status is: Ibid's, a person's by an operation, or a person's by an edit that is not recorded yet. */
export function keeperOfStatus(
  db: Database,
  path: string,
  status: string | undefined,
  pending: WikiEvent[] = [],
): 'ibid' | 'pinned' | 'hand' {
  const last = lastTransitions(db, path, pending);
  if (last.length === 0) return frameLinesOf(db, path).has(`status: ${status}`) ? 'ibid' : 'hand';
  const matching = last.find(({ to }) => to === status);
  return !matching ? 'hand' : matching.pinned ? 'pinned' : 'ibid';
}

/** Oldest first. */
export function transitionsOf(db: Database, path: string): Transition[] {
  const recorded = db
    .all<{ at: string; actor: string; change: string; data: string }>(
      `SELECT at, actor, change, data FROM live_events WHERE ${OF_PAGE} ORDER BY position`,
      JSON.stringify(pathsOf(db, path)),
    )
    .map(({ data, actor, ...rest }): Transition => {
      const { from, to, reason } = JSON.parse(data) as EventFields['status'];
      return { from, to, reason, actor: reason === BY_HAND ? 'user' : actor, ...rest };
    });
  const status = db.value<string | null>('SELECT status FROM documents WHERE path = ?', path);
  const isUnrecorded = status && keeperOfStatus(db, path, status) === 'hand';
  return isUnrecorded
    ? [...recorded, { from: recorded.at(-1)?.to, to: status, reason: BY_HAND, actor: 'user' }]
    : recorded;
}

/** A status that is set stays until it is set again. "auto" hands it back to Ibid, at the next `finishPages`. */
export async function setStatus(
  workspace: Workspace,
  path: string,
  status: Status | 'auto',
  reason: string,
): Promise<void> {
  if (isReserved(path) || (await workspace.text(path)) === null)
    throw new IbidError('not_found', `There is no page at ${path}.`);
  const page = await workspace.page(path);
  if (page.frontmatter.error)
    throw new IbidError('bad_frontmatter', `The frontmatter of ${path} cannot be read: ${page.frontmatter.error}`);
  const from = statusOn(page);
  const to = status === 'auto' ? (from ?? 'draft') : status;
  // A person who calls a page active has overruled the gate.
  await workspace.editPage(path, ({ text }) =>
    setFrontmatter(text, { status: to, ...(status === 'active' && { withheld: undefined }) }),
  );
  await workspace.touch(path);
  workspace.events.push({ type: 'status', page: path, from, to, reason, pinned: status !== 'auto' });
}

/** The pages that are stale and need not be, or are not and should be. */
export function pagesOutOfStep(db: Database): string[] {
  const due = new Set(
    listSources(db)
      .filter(isOutdated)
      .flatMap(({ path }) => pagesCiting(db, path)),
  );
  const stale = db.column<string>(`SELECT path FROM documents WHERE kind = 'page' AND status = 'stale'`);
  return [...due, ...stale.filter((path) => !due.has(path))].filter((path) => {
    const status = db.value<string | null>('SELECT status FROM documents WHERE path = ?', path) ?? undefined;
    const isInStep = due.has(path) && (status === 'stale' || status === 'contradicted');
    return !isInStep && keeperOfStatus(db, path, status) === 'ibid';
  });
}
