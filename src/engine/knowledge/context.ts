/** A context pack that brings decisions, annotations and kept documentation along with the claims. */
import { sum } from '../collections';
import { inert } from '../markdown/inert';
import { gatherCandidates } from '../search/gather';
import { type Pack, packOf } from '../search/pack';
import { redactCredentials } from '../text/secrets';
import { estimateTokens } from '../text/tokens';
import type { Wiki } from '../wiki';
import { entriesBearingOn, type Entry } from './bearing';
import { documentNamed } from './notes';
import { pathBetween, type Step } from './path-between';

/** For each intent, the share of the budget that these may take from the claims, and which of them go first. */
export const INTENTS = {
  understand: { share: 0.4, decision: 1, annotation: 1, docs: 0.7 },
  implement: { share: 0.55, decision: 1.3, annotation: 1, docs: 1.2 },
  debug: { share: 0.55, decision: 0.7, annotation: 1.4, docs: 1.3 },
  decide: { share: 0.6, decision: 1.6, annotation: 1, docs: 0.6 },
  review: { share: 0.55, decision: 1.5, annotation: 0.8, docs: 0.8 },
};
export type Intent = keyof typeof INTENTS;

/** A task's opening verb says what it is for, and nothing of what it is about. */
const OPENING_VERBS: [Intent, RegExp][] = [
  ['implement', /^(add|build|create|implement|write|refactor|migrate|remove|change) /i],
  ['debug', /^(debug|fix|diagnose|troubleshoot) /i],
  ['decide', /^(decide( on| whether)?|choose|should (we|i)( use)?) /i],
  ['review', /^(review|audit) /i],
];

export interface ContextRequest {
  goal: string;
  budget: number;
  intent?: Intent;
  entity?: string;
  to?: string;
}

export interface KnowledgePack extends Pack {
  intent: Intent;
  /** The decisions, annotations and documentation in `markdown`. */
  knowledge: Pick<Entry, 'kind' | 'path' | 'title'>[];
  path?: Step[];
}

function pathMarkdown(from: string, to: string, steps: Step[]): string {
  const line = ({ title, path, because, mark }: Step, index: number): string =>
    `${index + 1}. ${inert(`${title} (${path})${because ? `: ${mark ? `(${mark}) ` : ''}${redactCredentials(because)}` : ''}`)}`;
  return `## From ${inert(from)} to ${inert(to)}\n\n${steps.map(line).join('\n') || 'No chain of links joins them.'}\n\n`;
}

/** As many entries as fit in their short form, and then the best of those in their full one. */
function fitted(entries: Entry[], room: number): Map<Entry, string> {
  const chosen = new Map<Entry, string>();
  const choose = (entry: Entry, form: string): void => {
    const cost = estimateTokens(form) - estimateTokens(chosen.get(entry) ?? '');
    if (cost > room) return;
    room -= cost;
    chosen.set(entry, form);
  };
  for (const entry of entries) choose(entry, entry.forms.at(-1)!);
  for (const entry of chosen.keys()) choose(entry, entry.forms[0]!);
  return chosen;
}

export async function contextFor(
  wiki: Wiki,
  { goal, budget, entity, to, ...given }: ContextRequest,
): Promise<KnowledgePack> {
  const [guessed = 'understand', verb] =
    OPENING_VERBS.find(([, pattern]) => pattern.test(goal) && !documentNamed(wiki.db, goal)) ?? [];
  const intent = given.intent ?? guessed;
  const subject = [verb ? goal.replace(verb, '') : goal, entity, to].filter(Boolean).join(' ');
  const names = subject.split(/\s+/).map((word) => word.replace(/^[("'`]+|[)"'`,.;?!(]+$/g, ''));
  const candidates = await gatherCandidates(wiki, subject);

  const path = to === undefined ? undefined : await pathBetween(wiki, goal, to);
  const explained = path && pathMarkdown(goal, to!, path);
  const opening = explained && estimateTokens(explained) <= budget ? explained : '';
  const room = budget - estimateTokens(opening);

  const weights = INTENTS[intent];
  const entries = entriesBearingOn(wiki, subject, [...names, entity ?? goal].filter(Boolean), candidates).sort(
    (a, b) => b.score * weights[b.kind] - a.score * weights[a.kind],
  );
  // A decision or annotation is served whole and with its status, and never as loose passages.
  const whole = new Set(entries.flatMap(({ kind, path: served }) => (kind === 'docs' ? [] : served)));
  const evidence = candidates.filter((item) => !whole.has(item.path));
  const chosen = fitted(entries, Math.max(room * weights.share, room - packOf(evidence, room).tokens));
  const pack = packOf(evidence, room - sum(chosen.values(), estimateTokens));

  const markdown = [opening, ...chosen.values(), pack.markdown].join('').trimEnd();
  const leftOut = entries.filter((entry) => !chosen.has(entry) && entry.kind !== 'docs');
  return {
    markdown,
    tokens: estimateTokens(markdown),
    omitted: [
      ...leftOut.map(({ path: left, title, forms }) => ({ path: left, title, tokens: estimateTokens(forms[0]!) })),
      ...pack.omitted,
    ],
    items: pack.items,
    intent,
    knowledge: [...chosen.keys()].map(({ kind, path: served, title }) => ({ kind, path: served, title })),
    path,
  };
}
