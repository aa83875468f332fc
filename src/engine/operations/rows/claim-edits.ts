import { z } from 'zod';
import type { Workspace } from '../../changes/workspace';
import { revisePages } from '../../revise/finish';
import { deletedClaims, restoreClaim } from '../../revise/restore-claim';
import { IbidError } from '../../errors';
import { baseName, checkedPath, stemOf } from '../../folder/paths';
import { setFrontmatter } from '../../markdown/frontmatter';
import { TIERS } from '../../store/events';
import { findClaim, findDocument } from '../../store/queries';
import { findSource } from '../../store/sources';
import { deleteClaim, editClaim, quoteClaim } from '../../trust/claim-edits';
import { claimDescriber } from '../../trust/describe';
import { pagesCiting } from '../../trust/lifecycle';
import { inferredTier, tierOf } from '../../trust/quality';
import { timelineOf } from '../../trust/timeline';
import type { Wiki } from '../../wiki';
import { operation, type Operation } from '../operation';
import { pathOfPage } from '../../store/page-argument';

const ofClaim = z.object({ id: z.string() });

function claimChange(
  description: string,
  reason: string,
  make: (wiki: Wiki, workspace: Workspace, id: string) => Promise<void>,
): Operation<typeof ofClaim, { change: string }> {
  return operation({
    description,
    schema: ofClaim,
    writes: true,
    run: async ({ id }, { session: { wiki }, actor }) => ({
      change: await revisePages(wiki, { reason, actor }, (workspace) => make(wiki, workspace, id)),
    }),
  });
}

export const read_claim = operation({
  description: 'Read one claim, with the reasons for its confidence and its timeline.',
  schema: ofClaim,
  run({ id }, { session: { wiki } }) {
    const claim = findClaim(wiki.db, id);
    if (!claim) throw new IbidError('not_found', `There is no claim “${id}”.`);
    return { ...claimDescriber(wiki.db, wiki.now())(claim), isBlock: claim.isBlock, timeline: timelineOf(wiki.db, id) };
  },
});

export const edit_claim = operation({
  description: "Reword a claim. It keeps its id and evidence, and is checked against them as the user's own wording.",
  schema: ofClaim.extend({ text: z.string().trim().min(1).max(2000) }),
  writes: true,
  run: async ({ id, text }, { session: { wiki }, actor }) => ({
    change: await revisePages(wiki, { reason: 'Edit a claim', actor }, (workspace) =>
      editClaim(wiki.db, workspace, id, text),
    ),
  }),
});

export const quote_claim = claimChange(
  "Put a claim's quotation in its place.",
  'Replace a claim by its quotation',
  ({ db }, workspace, id) => quoteClaim(db, workspace, id),
);

export const delete_claim = claimChange(
  'Delete a claim. No later compile brings it back.',
  'Delete a claim',
  ({ db }, workspace, id) => deleteClaim(db, workspace, id),
);

export const list_deleted_claims = operation({
  description: 'List the claims that the user deleted, which compiles leave out.',
  schema: z.object({}),
  run: (_args, { session }) => ({ claims: deletedClaims(session.wiki.db) }),
});

export const restore_claim = claimChange('Put a deleted claim back on its page.', 'Restore a claim', restoreClaim);

const name = z.string().trim().min(1).max(200);

export const edit_metadata = operation({
  description: "Set a page's title, type, tags or aliases.",
  schema: z.object({
    page: z.string(),
    title: name.optional(),
    type: name.optional(),
    tags: z.array(name).optional(),
    aliases: z.array(name).optional(),
  }),
  writes: true,
  async run({ page, ...given }, { session: { wiki }, actor }) {
    const path = pathOfPage(wiki.db, page);
    if (findDocument(wiki.db, path)!.kind === 'source')
      throw new IbidError('invalid_path', `${path} is a source, and is never modified.`);
    const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const change = await wiki.writer.change(
      { reason: `Edit the details of ${stemOf(path)}`, actor },
      async (workspace) => {
        const { text, frontmatter } = await workspace.page(path);
        if (frontmatter.error)
          throw new IbidError('bad_frontmatter', `The frontmatter of ${path} cannot be read: ${frontmatter.error}`);
        await workspace.setText(path, setFrontmatter(text, fields));
        workspace.events.push({ type: 'described', page: path, fields });
      },
    );
    return { change };
  },
});

export const source_quality = operation({
  description: "Read a source's quality tier, and the one that Ibid infers for it.",
  schema: z.object({ path: z.string() }),
  run({ path }, { session }) {
    const facts = findSource(session.wiki.db, checkedPath(path))?.facts;
    if (!facts) throw new IbidError('not_found', `${path} is not a source of this wiki.`);
    return { tier: tierOf(facts), inferred: inferredTier(facts), isChosen: !!facts.tier, tiers: [...TIERS] };
  },
});

export const set_source_quality = operation({
  description: 'Set how far a source is believed. With no tier, Ibid infers it again.',
  schema: z.object({ path: z.string(), tier: z.enum(TIERS).optional() }),
  writes: true,
  async run({ path, tier }, { session: { wiki }, actor }) {
    const source = checkedPath(path);
    if (!findSource(wiki.db, source)) throw new IbidError('not_found', `${path} is not a source of this wiki.`);
    const change = await revisePages(
      wiki,
      { reason: `Rate ${baseName(source)} as ${tier ?? 'inferred'}`, actor },
      async (workspace) => {
        workspace.events.push({ type: 'rated', source, tier });
        for (const page of pagesCiting(wiki.db, source)) await workspace.touch(page);
      },
    );
    return { change };
  },
});
