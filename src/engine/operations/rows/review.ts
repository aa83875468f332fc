import { z } from 'zod';
import { vacatePage } from '../../changes/move-page';
import { isPathTaken } from '../../changes/page-paths';
import { acceptProposal, rejectProposal } from '../../changes/proposals';
import { unique } from '../../collections';
import { revisePages } from '../../revise/finish';
import { IbidError } from '../../errors';
import { LAYOUT } from '../../folder/layout';
import { baseName, stemOf } from '../../folder/paths';
import { candidatesOf, inboxCount, inboxOf } from '../../lint/inbox';
import { listOf } from '../../markdown/frontmatter';
import { STATUSES } from '../../store/events';
import { claimsOnPage, findDocument } from '../../store/queries';
import { plural } from '../../text/words';
import { healthOf } from '../../trust/health';
import { keeperOfStatus, setStatus, transitionsOf } from '../../trust/lifecycle';
import { isStaged, movePage } from '../../trust/move-page';
import { resolveDispute } from '../../trust/resolve';
import { openDisputes } from '../../trust/standing';
import { dismissWarning, openWarnings } from '../../trust/warnings';
import type { Wiki } from '../../wiki';
import { operation } from '../operation';
import { pathOfPage } from '../../store/page-argument';

export const review_inbox = operation({
  description: 'List all that awaits a decision: proposals, disputes, warnings, staged pages and changed sources.',
  schema: z.object({ limit: z.int().positive().optional().describe('The most entries of each list') }),
  run: ({ limit }, { session }) => inboxOf(session.wiki, limit),
});

export const review_count = operation({
  description: 'Count the items in the review inbox.',
  schema: z.object({}),
  run: (_args, { session }) => ({ count: inboxCount(session.wiki) }),
});

const scopeNote = z.string().trim().min(1).max(300);
const OUTCOMES = {
  pick: 'Pick a side in a dispute',
  scope: 'Keep both sides of a dispute',
  dismiss: 'Dismiss a dispute',
};

export const resolve_dispute = operation({
  description: 'Pick a side (give winner), keep both with their scopes, or dismiss a dispute for good.',
  schema: z.object({
    id: z.string(),
    outcome: z.enum(['pick', 'scope', 'dismiss']),
    winner: z.string().optional().describe('The id of the claim that is right'),
    scopes: z.tuple([scopeNote, scopeNote]).optional().describe("Where each claim holds, in the dispute's order"),
    note: z.string().max(1000).optional(),
  }),
  writes: true,
  async run({ id, outcome, winner = '', scopes, note }, { session: { wiki }, actor }) {
    if (outcome === 'scope' && !scopes) throw new IbidError('invalid_arguments', 'Give the scope of each side.');
    const resolution =
      outcome === 'pick' ? { outcome, winner } : outcome === 'scope' ? { outcome, scopes: scopes! } : { outcome };
    const change = await revisePages(wiki, { reason: OUTCOMES[outcome], actor }, (workspace) =>
      resolveDispute(wiki.db, workspace, id, { ...resolution, note }),
    );
    return { change };
  },
});

export const dismiss_warning = operation({
  description: "Dismiss a review's warning on a claim. It is not raised again unless the claim changes.",
  schema: z.object({ claim: z.string() }),
  writes: true,
  run: async ({ claim }, { session: { wiki }, actor }) => ({
    change: await revisePages(wiki, { reason: 'Dismiss a warning', actor }, (workspace) =>
      dismissWarning(wiki.db, workspace, claim),
    ),
  }),
});

export const set_status = operation({
  description: 'Set a page\'s status, which then stays. "auto" lets it follow the page\'s claims and sources again.',
  schema: z.object({
    page: z.string(),
    status: z.enum([...STATUSES, 'auto']),
    reason: z.string().trim().max(500).optional(),
  }),
  writes: true,
  async run({ page, status, reason }, { session: { wiki }, actor }) {
    const path = pathOfPage(wiki.db, page);
    const { kind, type } = findDocument(wiki.db, path)!;
    if (kind === 'source' || type === 'decision')
      throw new IbidError('invalid_path', `${path} is a ${kind === 'source' ? kind : type}, and has no such status.`);
    const change = await revisePages(wiki, { reason: `Set ${stemOf(path)} to ${status}`, actor }, (workspace) =>
      setStatus(workspace, path, status, reason || (status === 'auto' ? 'Handed back to Ibid.' : 'Set on request.')),
    );
    return { change };
  },
});

export const page_standing = operation({
  description: "Read a page's status with the reasons for each transition, its details, disputes and warnings.",
  schema: z.object({ page: z.string() }),
  run({ page }, { session }) {
    const { db } = session.wiki;
    const path = pathOfPage(db, page);
    const { status, title, type, kind } = findDocument(db, path)!;
    const data = JSON.parse(db.value<string>('SELECT frontmatter FROM documents WHERE path = ?', path)!) as Record<
      string,
      unknown
    >;
    const ids = new Set(claimsOnPage(db, path).map(({ id }) => id));
    return {
      path,
      kind,
      title,
      type,
      tags: listOf(data.tags),
      aliases: listOf(data.aliases),
      status,
      isPinned: !!status && keeperOfStatus(db, path, status) !== 'ibid',
      withheld: data.withheld === true,
      isStaged: isStaged(path),
      disputes: openDisputes(db).filter(({ claims }) => claims.some((id) => ids.has(id))).length,
      warnings: openWarnings(db).filter((warning) => warning.page === path),
      transitions: transitionsOf(db, path),
    };
  },
});

const pageNames = z.array(z.string()).min(1);

function stagedPaths({ db }: Wiki, pages: string[]): { paths: string[]; name: string } {
  const paths = unique(pages.map((page) => pathOfPage(db, page)));
  const other = paths.find((path) => !isStaged(path));
  if (other) throw new IbidError('invalid_path', `${other} is not staged.`);
  return { paths, name: paths.length === 1 ? stemOf(paths[0]!) : plural(paths.length, 'page') };
}

export const promote_candidates = operation({
  description: 'Move staged pages into the wiki, where search and answers see them.',
  schema: z.object({ pages: pageNames.optional().describe('By default, all that are staged') }),
  writes: true,
  async run({ pages }, { session: { wiki }, actor }) {
    const { paths, name } = stagedPaths(wiki, pages ?? candidatesOf(wiki.db).map(({ page }) => page));
    if (paths.length === 0) throw new IbidError('not_found', 'No page is staged.');
    const change = await revisePages(wiki, { reason: `Promote ${name}`, actor }, async (workspace) => {
      for (const path of paths) {
        const to = `${LAYOUT.pages}/${baseName(path)}`;
        if (await isPathTaken(wiki.db, workspace, to))
          throw new IbidError(
            'name_taken',
            `The wiki has a ${baseName(path)} already. Rename or merge one of the two.`,
          );
        await movePage(wiki.db, workspace, path, to);
        await workspace.touch(to);
      }
    });
    return { change, paths: paths.map((path) => `${LAYOUT.pages}/${baseName(path)}`) };
  },
});

export const discard_candidates = operation({
  description: 'Delete staged pages. Later compiles leave their claims out.',
  schema: z.object({ pages: pageNames }),
  writes: true,
  async run({ pages }, { session: { wiki }, actor }) {
    const { paths, name } = stagedPaths(wiki, pages);
    const change = await revisePages(wiki, { reason: `Discard ${name}`, actor }, async (workspace) => {
      for (const path of paths) await vacatePage(wiki.db, workspace, path);
    });
    return { change };
  },
});

export const accept_proposal = operation({
  description: 'Commit a waiting proposal, exactly as the review inbox showed it.',
  schema: z.object({ id: z.string(), fingerprint: z.string().describe('From review_inbox') }),
  writes: true,
  userOnly: true,
  async run({ id, fingerprint }, { session: { wiki } }) {
    const change = await acceptProposal(wiki, id, fingerprint);
    wiki.notify({ type: 'changed' });
    return { change };
  },
});

export const reject_proposal = operation({
  description: 'Drop a waiting proposal.',
  schema: z.object({ id: z.string() }),
  writes: true,
  userOnly: true,
  async run({ id }, { session: { wiki } }) {
    await rejectProposal(wiki, id);
    wiki.notify({ type: 'changed' });
  },
});

export const health = operation({
  description: 'Report the stale, low-confidence, contested and cascade-risk claims.',
  schema: z.object({ limit: z.int().nonnegative().default(20).describe('How many claims of each kind to list') }),
  run: ({ limit }, { session: { wiki } }) => healthOf(wiki.db, wiki.now(), limit),
});
