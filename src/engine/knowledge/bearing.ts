/** Which decisions, annotations and kept documentation bear on a goal, and how each reads in a context pack. */
import { inert } from '../markdown/inert';
import type { ContextItem } from '../search/context';
import { resolveLink } from '../store/queries';
import { shareIn, termsOf } from '../text/analyser';
import { redactCredentials } from '../text/secrets';
import { truncate } from '../text/words';
import type { Wiki } from '../wiki';
import { listAnnotations } from './annotations';
import { type Decision, listDecisions } from './decisions';
import { listDocs } from './docs/lookup';
import { isSameEntity } from './entities';

export interface Entry {
  kind: 'decision' | 'annotation' | 'docs';
  path: string;
  title: string;
  score: number;
  /** As Markdown, the fullest first. */
  forms: string[];
}

const WEAKEST = 0.25;
/** What is only tied to a relevant page counts for less than the page. */
const BY_LINK = 0.8;
const NAMED = 1.5;
const NO_LONGER_IN_FORCE = 0.6;
const FIELD_LENGTHS = [1200, 240];

const safe = (text: string, length: number = Infinity): string => inert(truncate(redactCredentials(text), length));
const lines = (...parts: (string | false | undefined)[]): string => `${parts.filter(Boolean).join('\n')}\n\n`;

function decisionForms(record: Decision): string[] {
  const { title, path, status, context, decision, consequences, supersededBy, restsOn } = record;
  const standing = [status !== 'unspecified' && status, ...supersededBy.map((next) => `see ${next}`), path].filter(
    Boolean,
  );
  const warnings = restsOn.flatMap(({ problem, text = 'a claim' }) =>
    problem ? `- **It rests on what is now ${problem}:** ${safe(text, 240)}` : [],
  );
  return FIELD_LENGTHS.map((length, form) =>
    lines(
      `## Decision: ${safe(title)} (${safe(standing.join('; '))})\n`,
      `- Decided: ${safe(decision, length)}`,
      form === 0 && context && `- Context: ${safe(context, length)}`,
      form === 0 && consequences && `- Consequences: ${safe(consequences, length)}`,
      ...warnings,
    ),
  );
}

/** `candidates` are what search found for the goal. `names` are words of the goal that may name an entity. */
export function entriesBearingOn(wiki: Wiki, goal: string, names: string[], candidates: ContextItem[]): Entry[] {
  const { db } = wiki;
  const found = new Map<string, number>();
  for (const { path, score } of candidates)
    found.set(path, Math.max(score / candidates[0]!.score, found.get(path) ?? 0));
  const terms = termsOf(goal);
  const scoreOf = (path: string, labels: string[], pages: string[]): number =>
    Math.max(
      found.get(path) ?? 0,
      shareIn(terms, termsOf(labels.join(' '))),
      ...pages.map((page) => BY_LINK * (found.get(page) ?? 0)),
    );

  const decisions = listDecisions(db).map((record) => {
    const links = db.column<string>('SELECT link FROM links WHERE document = ?', record.id);
    const pages = links.flatMap((link) => resolveLink(db, link, record.path)?.path ?? []);
    const { path, title, status, restsOn } = record;
    const score = scoreOf(path, [title, record.decision], [...pages, ...restsOn.flatMap(({ page }) => page ?? [])]);
    const weight = score >= WEAKEST && /^(superseded|deprecated|rejected)$/.test(status) ? NO_LONGER_IN_FORCE : 1;
    return { record, score: score < WEAKEST ? 0 : Math.max(WEAKEST, score * weight) };
  });
  // A superseded decision never comes ahead of the one that replaced it.
  for (const { record, score } of decisions) {
    for (const next of decisions)
      if (score > 0 && record.supersededBy.includes(next.record.path)) next.score = Math.max(next.score, score + 0.01);
  }

  const annotations = listAnnotations(db).map(({ path, title, url, summary, tags, pages, entities }): Entry => {
    const isNamed = entities.some((entity) => names.some((name) => isSameEntity(entity, name)));
    const form = (length: number): string =>
      lines(
        `## Link: ${safe(title)} (${safe(path)})\n`,
        `- <${redactCredentials(url).replace(/[\s<>]/g, encodeURIComponent)}>`,
        `- ${safe(summary, length)}`,
        entities.length > 0 && `- Concerns: ${safe(entities.join(', '), length)}`,
      );
    return {
      kind: 'annotation',
      path,
      title,
      score: isNamed ? NAMED : scoreOf(path, [title, summary, ...tags], pages),
      forms: FIELD_LENGTHS.map(form),
    };
  });

  const decided = termsOf(
    decisions.flatMap(({ record, score }) => (score > 0 ? [record.title, record.decision] : [])).join(' '),
  );
  const docs = listDocs(wiki).map(({ source, title, name, ecosystem, summary }): Entry => {
    const isNamed = names.some((other) => isSameEntity(name, other));
    const isDecidedOn = ecosystem !== 'url' && shareIn(termsOf(name), decided) === 1;
    const score = isNamed ? NAMED : Math.max(found.get(source) ?? 0, isDecidedOn ? BY_LINK : 0);
    const form = lines(
      `## Docs: ${safe(title)} (${ecosystem}; kept whole as ${safe(source)})`,
      summary && `\n${safe(summary, 240)}`,
    );
    return { kind: 'docs', path: source, title, score, forms: [form] };
  });

  return [
    ...decisions.map(({ record, score }): Entry => ({
      kind: 'decision',
      path: record.path,
      title: record.title,
      score,
      forms: decisionForms(record),
    })),
    ...annotations,
    ...docs,
  ].filter(({ score }) => score >= WEAKEST);
}
