/** Workflows that run by the clock. They are this browser's own: a folder can bring none. */
import { IbidError } from '../errors';
import { randomId } from '../text/hash';
import type { Wiki } from '../wiki';

export const INTERVALS = { hour: 1, day: 24, week: 24 * 7, month: 24 * 30 } as const;
export type Interval = keyof typeof INTERVALS;

export interface Schedule {
  id: string;
  workflow: string;
  every: Interval;
  /** When it is next due. */
  due: string;
}

const KEY = 'schedules';
const HOUR_MS = 3_600_000;

const dueAfter = (wiki: Wiki, every: Interval): string =>
  new Date(wiki.now().getTime() + INTERVALS[every] * HOUR_MS).toISOString();

export function listSchedules({ db }: Wiki): Schedule[] {
  return db.getState<Schedule[]>(KEY) ?? [];
}

function store(wiki: Wiki, schedules: Schedule[]): void {
  wiki.db.setState(KEY, schedules);
  wiki.notify({ type: 'jobs' });
}

/** A workflow has one schedule, which this makes or alters. */
export function setSchedule(wiki: Wiki, workflow: string, every: Interval): Schedule {
  const schedules = listSchedules(wiki);
  const known = schedules.find((schedule) => schedule.workflow === workflow);
  const due = known?.every === every ? known.due : dueAfter(wiki, every);
  const schedule = { id: known?.id ?? randomId(8), workflow, every, due };
  store(wiki, known ? schedules.map((other) => (other === known ? schedule : other)) : [...schedules, schedule]);
  return schedule;
}

export function removeSchedule(wiki: Wiki, workflow: string): void {
  const schedules = listSchedules(wiki);
  const left = schedules.filter((schedule) => schedule.workflow !== workflow);
  if (left.length === schedules.length) throw new IbidError('not_found', `${workflow} has no schedule.`);
  store(wiki, left);
}

/** The next schedule that is due, now set for one interval from now: however many turns it missed, it runs once. */
export function takeDue(wiki: Wiki): Schedule | undefined {
  const schedules = listSchedules(wiki);
  const now = wiki.now().toISOString();
  const schedule = schedules.find(({ due }) => due <= now);
  if (!schedule) return undefined;
  schedule.due = dueAfter(wiki, schedule.every);
  store(wiki, schedules);
  return schedule;
}
