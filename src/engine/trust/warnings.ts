/** What an adversarial review holds against claims. A warning lapses when its claim goes or is reworded. */
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import type { Database } from '../store/database';
import { type EventFields, eventsWith, type Viewpoint, type WikiEvent } from '../store/events';

export type Warning = EventFields['warned'];

/** The latest word on each claim that was ever warned of. */
export function latestWarnings(db: Database, from?: Viewpoint): Map<string, WikiEvent<'warned' | 'cleared'>> {
  return new Map(eventsWith(db, ['warned', 'cleared'], from).map((event) => [event.claim, event]));
}

export function warningsOn(
  claims: { id: string; text: string }[],
  latest: ReturnType<typeof latestWarnings>,
): Warning[] {
  return claims.flatMap(({ id, text }) => {
    const event = latest.get(id);
    return event?.type === 'warned' && event.text === text ? event : [];
  });
}

export function openWarnings(db: Database): Warning[] {
  return [...latestWarnings(db).values()].flatMap((event) => {
    if (event.type !== 'warned') return [];
    const page = db.value<string>(
      'SELECT d.path FROM claims c JOIN documents d ON d.id = c.document WHERE c.id = ? AND c.text = ?',
      event.claim,
      event.text,
    );
    return page ? { ...event, page } : [];
  });
}

export async function dismissWarning(db: Database, workspace: Workspace, claim: string): Promise<void> {
  const warning = openWarnings(db).find((open) => open.claim === claim);
  if (!warning) throw new IbidError('not_found', `There is no warning on the claim “${claim}”.`);
  const { page, text } = warning;
  workspace.events.push({ type: 'cleared', claim, page, text, reason: 'Dismissed.', dismissed: true });
  await workspace.touch(page);
}
