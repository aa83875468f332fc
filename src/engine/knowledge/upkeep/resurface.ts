/** Brings claims back to the user's attention, as questions, at growing intervals. It needs no model. */
import { claimsWhere, IS_ORIGINAL, type StoredClaim } from '../../store/queries';
import { gapIn } from '../../text/gaps';
import { hashText } from '../../text/hash';
import { standingOf } from '../../trust/standing';
import { today, type Wiki } from '../../wiki';

export const RECALL = 'recall';

export interface Recall {
  claim: string;
  remembered: boolean;
}

export interface ReviewQuestion {
  claim: string;
  page: string;
  title: string;
  question: string;
  answer: string;
  /** The whole claim. */
  text: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;
/** By how many times in a row the claim was remembered. */
const INTERVAL_DAYS = [1, 3, 7, 21, 60, 180];

function questionOf({ id, page, pageTitle, text }: StoredClaim): ReviewQuestion | undefined {
  const gap = gapIn(text, pageTitle);
  if (!gap) return undefined;
  const question = `${text.slice(0, gap.start)}_____${text.slice(gap.end)}`;
  return { claim: id, page, title: pageTitle, question, answer: text.slice(gap.start, gap.end), text };
}

/** Claims that are due again come first, then ones never asked, a page at a time. None is in dispute. */
export function resurface(wiki: Wiki, count: number): ReviewQuestion[] {
  const { db } = wiki;
  const schedule = new Map<string, { streak: number; due: number }>();
  for (const { at, data } of wiki.records.list<Recall>(RECALL)) {
    const streak = data.remembered ? (schedule.get(data.claim)?.streak ?? 0) + 1 : 0;
    schedule.set(data.claim, {
      streak,
      due: Date.parse(at) + (INTERVAL_DAYS[streak] ?? INTERVAL_DAYS.at(-1)!) * DAY_MS,
    });
  }
  const { disputed, superseded } = standingOf(db);
  const askable = (condition: string, value: string | number): ReviewQuestion[] =>
    claimsWhere(db, `${condition} AND NOT d.hidden AND NOT c.is_block AND ${IS_ORIGINAL}`, value)
      .filter(({ id }) => !disputed.has(id) && !superseded.has(id))
      .flatMap((claim) => questionOf(claim) ?? []);
  const questions = [...schedule]
    .filter(([, { due }]) => due <= wiki.now().getTime())
    .sort((a, b) => a[1].due - b[1].due)
    .flatMap(([id]) => askable('c.id = ?', id));

  // The order of pages is shuffled by the date, so that it holds for a day and then moves on.
  const pages = db.column<number>(`SELECT id FROM documents WHERE kind = 'page' AND NOT hidden ORDER BY path`);
  const first = parseInt(hashText(today(wiki)).slice(0, 8), 16);
  const unasked: ReviewQuestion[][] = [];
  for (let step = 0; step < pages.length && unasked.length < count; step++) {
    const fresh = askable('d.id = ?', pages[(first + step) % pages.length]!).filter(
      ({ claim }) => !schedule.has(claim),
    );
    if (fresh.length > 0) unasked.push(fresh);
  }
  for (let round = 0; round < count; round++) questions.push(...unasked.flatMap((fresh) => fresh[round] ?? []));
  return questions.slice(0, count);
}
