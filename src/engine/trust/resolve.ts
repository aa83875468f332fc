import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { arrangeCallouts, withScopes } from '../markdown/callouts';
import type { Database } from '../store/database';
import { findClaim } from '../store/queries';
import { conflictsOf, openDisputes, standingFrom } from './standing';

export type Resolution = { note?: string } & (
  { outcome: 'pick'; winner: string } | { outcome: 'scope'; scopes: [string, string] } | { outcome: 'dismiss' }
);

/** No claim is deleted: the side that loses stays on the page, marked, and returns if the winner goes. */
export async function resolveDispute(
  db: Database,
  workspace: Workspace,
  id: string,
  resolution: Resolution,
): Promise<void> {
  const dispute = openDisputes(db).find((open) => open.id === id);
  if (!dispute) throw new IbidError('not_found', `There is no open dispute “${id}”.`);
  const [claim, rival] = dispute.claims;
  if (resolution.outcome === 'pick' && !dispute.claims.includes(resolution.winner))
    throw new IbidError('invalid_arguments', `The winner must be one of the dispute's claims: ${claim} or ${rival}.`);
  const sides = dispute.claims.map((side) => findClaim(db, side)!);
  const [older, newer] = sides.map(({ evidence }) => evidence.map(({ quote }) => quote));
  workspace.events.push({ type: 'resolved', claim, rival, ...resolution, quotes: [older!, newer!] });
  for (const { page } of sides) await workspace.touch(page);
  if (resolution.outcome !== 'scope') return;

  // The notes are the user's words, and a callout that holds any is left as it is: so the claims leave it first.
  const { disputed } = standingFrom(conflictsOf(db, workspace), (side) => !!findClaim(db, side));
  for (const [at, side] of sides.entries()) {
    await workspace.editPage(side.page, (page) =>
      arrangeCallouts(page, ({ id: held }, { kind }) =>
        dispute.claims.includes(held) && !disputed.has(held) ? undefined : kind,
      ),
    );
    await workspace.editPage(side.page, (page) => withScopes(page, new Map([[side.id, resolution.scopes[at]!]])));
  }
}
