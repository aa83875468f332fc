import { IbidError } from '../../errors';
import type { Wiki } from '../../wiki';
import { type Interval, removeSchedule, setSchedule } from '../schedules';
import { defineWorkflow, inOneStep, type Target } from '../workflow';
import { WORKFLOWS } from '../registry';
import { routeRequest } from '../route';

interface Wanted {
  workflow: string;
  /** Absent where the schedule is to go. */
  every?: Interval;
}

const EVERY: [Interval, RegExp][] = [
  ['hour', /\b(?:hourly|(?:every|each|once an) hour)\b/i],
  ['day', /\b(?:daily|nightly|(?:every|each|once a) (?:day|night|morning))\b/i],
  ['week', /\b(?:weekly|(?:every|each|once a) week)\b/i],
  ['month', /\b(?:monthly|(?:every|each|once a) month)\b/i],
];
const STOP = /^(?:unschedule|stop|cancel|remove)\b/i;
const FRAMING = /^(?:(?:un)?schedule|stop|cancel|remove)\b|\b(?:scheduled?|to run|a)\b/gi;

/** The workflow and interval that a sentence such as "Lint the wiki every week" names. */
function read(wiki: Wiki, text: string): Wanted | undefined {
  const [every, words] = EVERY.find(([, pattern]) => pattern.test(text)) ?? [];
  const routed = routeRequest(wiki, text.replace(words ?? /^/, '').replace(FRAMING, ''), WORKFLOWS);
  if (!routed || routed.page || WORKFLOWS.get(routed.name)!.input) return undefined;
  return { workflow: routed.name, every: STOP.test(text) ? undefined : (every ?? 'day') };
}

export const workflow = defineWorkflow<Target & Wanted>({
  title: 'Change a schedule',
  description:
    'A scheduled workflow runs while Ibid is open. It may call your model unasked, and leaves its diffs in the review inbox.',
  phrases:
    /(?<text>(?:un)?schedule .+|(?:stop|cancel|remove) .*\b(?:schedule|hourly|daily|nightly|weekly|monthly).*|.+ (?:hourly|daily|nightly|weekly|monthly|(?:every|each|once an?) \w+))/,
  understands: (wiki, { text = '' }) => !!read(wiki, text),
  find(wiki, { text = '' }) {
    const wanted = read(wiki, text);
    if (!wanted)
      throw new IbidError('invalid_arguments', 'Name a workflow and an interval: "Lint the wiki every week".');
    const { title } = WORKFLOWS.get(wanted.workflow)!;
    return [{ title: wanted.every ? `Run “${title}” every ${wanted.every}` : `Stop running “${title}”`, ...wanted }];
  },
  altersPages: false,
  approaches: [
    inOneStep('schedule', async ({ wiki, target }) => {
      if (target.every) return `It is next due at ${setSchedule(wiki, target.workflow, target.every).due}.`;
      removeSchedule(wiki, target.workflow);
      return 'The schedule is removed.';
    }),
  ],
});
