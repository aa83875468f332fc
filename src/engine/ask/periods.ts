export interface Period {
  /** ISO times; `to` is outside it. */
  from: string;
  to: string;
  /** Says exactly what was counted, such as "in the last 7 days". */
  name: string;
}

export const PERIOD_WORDS = 'today yesterday last past day week month year recently recent lately over during';

const DAYS: Record<string, number> = { day: 1, week: 7, month: 30, year: 365 };
const END_OF_TIME = '9999';

/** The time that a question is about, by the user's own clock. With none named, it is all time. */
export function periodIn(question: string, now: Date): Period {
  const midnight = (daysAgo: number): string =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo).toISOString();
  const since = (from: string, name: string): Period => ({ from, to: END_OF_TIME, name });
  if (/\btoday\b/i.test(question)) return since(midnight(0), 'today');
  if (/\byesterday\b/i.test(question)) return { from: midnight(1), to: midnight(0), name: 'yesterday' };
  if (/\bthis month\b/i.test(question)) return since(midnight(now.getDate() - 1), 'this month');
  if (/\bthis year\b/i.test(question)) return since(new Date(now.getFullYear(), 0).toISOString(), 'this year');
  const [, count = 1, unit] = /(?:(\d{1,3}) )?\b(day|week|month|year)/.exec(question.toLowerCase()) ?? [];
  const days = unit ? Number(count) * DAYS[unit]! : /recent|lately/i.test(question) ? 7 : 0;
  if (!days) return since('', 'so far');
  return since(
    new Date(now.getTime() - days * 86_400_000).toISOString(),
    days === 1 ? 'in the last 24 hours' : `in the last ${days} days`,
  );
}
