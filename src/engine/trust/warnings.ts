/** What an adversarial review holds against claims. A warning lapses when its claim goes or is reworded. */
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import type { Database } from '../store/database';
import { type EventFields, eventsWith, type Viewpoint, type WikiEvent } from '../store/events';
import { derived } from '../store/revisions';

export type Warning = EventFields['warned'];

/** The latest word on each claim that was ever warned of. */
export function latestWarnings(db: Database, from?: Viewpoint): Map<string, WikiEvent<'warned' | 'cleared'>> {
  return new Map(eventsWith(db, ['warned', 'cleared'], from).map((event) => [event.claim, event]));
}

export const currentWarnings = derived(['history', 'warned', 'cleared'], (db) => latestWarnings(db));

export function warningsOn(
  claims: { id: string; text: string }[],
  latest: ReturnType<typeof latestWarnings>,
): Warning[] {
  return claims.flatMap(({ id, text }) => {
    const event = latest.get(id);
    return event?.type === 'warned' && event.text === text ? event : [];
  });
}

const standingWarnings = derived(['documents', 'history', 'warned', 'cleared'], (db): Warning[] => {
  const warned = [...currentWarnings(db).values()].filter((event) => event.type === 'warned');
  const pages = db.array<string | null>(
    `SELECT json_group_array((SELECT d.path FROM claims c JOIN documents d ON d.id = c.document
       WHERE c.id = value ->> 0 AND c.text = value ->> 1)) FROM json_each(?)`,
    JSON.stringify(warned.map(({ claim, text }) => [claim, text])),
  );
  return warned.flatMap((event, at) => (pages[at] ? { ...event, page: pages[at] } : []));
});

export function openWarnings(db: Database): Warning[] {
  return [...standingWarnings(db)];
}

export async function dismissWarning(db: Database, workspace: Workspace, claim: string): Promise<void> {
  const warning = openWarnings(db).find((open) => open.claim === claim);
  if (!warning) throw new IbidError('not_found', `There is no warning on the claim “${claim}”.`);
  const { page, text } = warning;
  workspace.events.push({ type: 'cleared', claim, page, text, reason: 'Dismissed.', dismissed: true });
  await workspace.touch(page);
}
