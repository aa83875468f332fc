/** What has happened to a claim, read from the events that are in effect. */
import { baseName } from '../folder/paths';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import type { WikiEvent } from '../store/events';
import { findClaim } from '../store/queries';

export type Step =
  'created' | 'reinforced' | 'challenged' | 'weakened' | 'superseded' | 'resolved' | 'edited' | 'audited';

export interface TimelineEntry {
  step: Step;
  detail: string;
  actor: string;
  /** Absent for an edit that was made outside Ibid. */
  at?: string;
  change?: string;
}

type Entry = [Step, string];

function resolutionOf({ outcome, winner, note }: WikiEvent<'resolved'>, id: string): string {
  const decisions = {
    pick: winner === id ? 'Chosen over the other side.' : 'Set aside in favour of the other side.',
    scope: 'Kept beside the other side, each with its scope.',
    dismiss: 'The dispute was dismissed.',
  };
  return `${decisions[outcome]} ${note ?? ''}`.trim();
}

function entryOf(db: Database, event: WikiEvent, id: string, isOfCreation: boolean): Entry | undefined {
  const other = (pair: { claim: string; rival: string }): string => {
    const text = findClaim(db, pair.claim === id ? pair.rival : pair.claim)?.text;
    return text ? `“${text}”` : 'a claim that has since gone.';
  };
  switch (event.type) {
    case 'cited':
      return isOfCreation
        ? ['created', `From ${baseName(event.source)}.`]
        : ['reinforced', `${baseName(event.source)} says so too.`];
    case 'uncited':
      return ['weakened', `It lost a quote from ${baseName(event.source)}.`];
    case 'disputed':
      return ['challenged', `Disputed by ${other(event)}`];
    case 'superseded':
      return event.claim === id ? ['superseded', `By ${other(event)}`] : undefined;
    case 'resolved':
      return ['resolved', resolutionOf(event, id)];
    case 'edited':
      return ['edited', `It read “${event.before}”`];
    case 'warned':
      return ['challenged', `A review by ${event.model} found it ${event.kind}: ${event.concern}`];
    case 'cleared':
      return ['resolved', `A warning ended. ${event.reason}`];
    case 'audited':
      return event.supported
        ? ['audited', `${event.model} found that its quotes support it.`]
        : ['weakened', `${event.model} found that its quotes do not support it.`];
    default:
      return undefined;
  }
}

/** Oldest first. */
export function timelineOf(db: Database, id: string): TimelineEntry[] {
  const rows = db.all<{ at: string; actor: string; change: string; data: string }>(
    `SELECT at, actor, change, data, position FROM live_events WHERE claim = ?1
     UNION SELECT at, actor, change, data, position FROM live_events
       WHERE type IN ('disputed', 'resolved') AND data ->> 'rival' = ?1
     ORDER BY position`,
    id,
  );
  const events = rows.map(({ data, at, actor, change }) => ({
    at,
    actor,
    change,
    event: JSON.parse(data) as WikiEvent,
  }));
  const first = events.flatMap(({ change, event }) =>
    event.type === 'cited' ? { change, source: event.source } : [],
  )[0];
  const entries = events.flatMap(({ event, ...when }): TimelineEntry[] => {
    const isOfCreation = event.type === 'cited' && when.change === first?.change && event.source === first.source;
    const entry = entryOf(db, event, id, isOfCreation);
    return entry ? [{ step: entry[0], detail: entry[1], ...when }] : [];
  });
  const claim = findClaim(db, id);
  const isRecorded = events.some(({ event }) => event.type === 'edited' && event.after === claim?.text);
  if (claim && !isRecorded && !writingOf(db, id, claim.wording))
    entries.push({ step: first ? 'edited' : 'created', detail: 'Written by hand, in the page.', actor: 'user' });
  return [...new Map(entries.map((entry) => [`${entry.change} ${entry.detail}`, entry])).values()];
}
