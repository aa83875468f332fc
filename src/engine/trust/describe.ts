/** Gathers what the wiki knows of a claim, for `assess` to weigh. */
import { append, unique } from '../collections';
import type { Citation } from '../markdown/citations';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import { eventsWith } from '../store/events';
import { findClaim, type StoredClaim } from '../store/queries';
import { derived, memoised } from '../store/revisions';
import { isOutdated, type Source, sourceFinder } from '../store/sources';
import { hashText } from '../text/hash';
import { nameKey } from '../text/names';
import {
  assess,
  type Assessment,
  type ConfidenceLevel,
  type Grounds,
  levelOf,
  type Reason,
  type Support,
} from './confidence';
import { hostOf, tierOf } from './quality';
import { faultsOf } from './revise';
import { type Standing, standingOf } from './standing';
import { currentWarnings, type latestWarnings, type Warning, warningsOn } from './warnings';

export interface ClaimDescription {
  id: string;
  page: string;
  text: string;
  /** "edited" is the user's own wording. */
  kind: 'quoted' | 'restated' | 'edited';
  model?: string;
  confidence: number;
  level: ConfidenceLevel;
  reasons: Reason[];
  disputed: boolean;
  superseded: boolean;
  scope?: string;
  warning?: Pick<Warning, 'kind' | 'concern'>;
  evidence: Citation[];
}

export interface Weighable {
  id: string;
  text: string;
  evidence: Citation[];
}

/** The state that claims are weighed in: the wiki as it is, or as a change in the making will leave it. */
export interface Scales {
  standing: Standing;
  warnings: ReturnType<typeof latestWarnings>;
  sourceAt: (path: string) => Source | undefined;
  claimAt: (id: string) => Weighable | undefined;
}

const YEAR_MS = 365.25 * 24 * 60 * 60 * 1000;
/** A cascade is damped at each step, so one from further away than this is too small to show. */
const MAX_DEPTH = 5;

/** What an audit's verdict is kept under. */
export function auditKey({ text, evidence }: Pick<Weighable, 'text' | 'evidence'>): string {
  return hashText(JSON.stringify([text, evidence.map(({ quote }) => quote)]));
}

/** The claims that an audit turned down, each with the key that it had then. */
export const refutedKeys = derived(['history', 'audited'], (db): Map<string, string> => {
  const sql = `SELECT claim, data ->> 'key' AS key FROM live_events
    WHERE type = 'audited' AND NOT data ->> 'supported' ORDER BY position`;
  return new Map(db.all<{ claim: string; key: string }>(sql).map(({ claim, key }) => [claim, key]));
});

/** The ids of the claims that each claim rests on. */
const basesOf = derived(['history', 'depends'], (db) => {
  const bases = new Map<string | undefined, string[]>();
  for (const { claim, on } of eventsWith(db, ['depends'])) for (const base of on) append(bases, claim, base);
  return bases;
});

function supportOf(path: string, source: Source | undefined, now: Date): Support {
  if (!source) return { name: path, origin: '', tier: 'unknown', years: 0, isOutdated: false };
  const { facts, keptAt, text } = source;
  const days = (date: number): number => date - (date % (YEAR_MS / 365.25));
  return {
    name: facts.title,
    origin: (facts.authors[0] && nameKey(facts.authors[0])) || facts.doi || hostOf(facts.url) || text,
    tier: tierOf(facts),
    years: (days(now.getTime()) - days(Date.parse(facts.date ?? '') || Date.parse(keptAt))) / YEAR_MS,
    isOutdated: isOutdated(source),
  };
}

function scalesOf(db: Database): Scales {
  return {
    standing: standingOf(db),
    warnings: currentWarnings(db),
    sourceAt: sourceFinder(db),
    claimAt: (id) => findClaim(db, id),
  };
}

/** Returns a function that weighs a claim. `doubts` are what the caller holds against it besides. */
export function weigher(db: Database, now: Date, scales: Scales): (claim: Weighable, doubts?: string[]) => Assessment {
  const { standing, warnings, sourceAt, claimAt } = scales;
  const rivals = new Map<string, string[]>();
  for (const { claims } of standing.disputes) for (const at of [0, 1]) append(rivals, claims[at]!, claims[1 - at]!);
  const sourcesOf = (evidence: Citation[]): string[] => unique(evidence.map(({ source }) => source));
  const supportAt = memoised((path: string) => supportOf(path, sourceAt(path), now));
  const [refuted, bases] = [refutedKeys(db), basesOf(db)];
  // Most claims have nothing against them, and so weigh the same as any other from their sources.
  const assessed = memoised((grounds: string) => {
    const [supports, challenges, rest] = JSON.parse(grounds) as [
      string[],
      string[],
      Omit<Grounds, 'supports' | 'challenges'>,
    ];
    return assess({ supports: supports.map(supportAt), challenges: challenges.map(supportAt), ...rest });
  });

  const weigh = (claim: Weighable, given: string[], trail: string[]): Assessment => {
    const lossOf = (id: string): number => {
      const base = claimAt(id);
      return base ? weigh(base, [], [...trail, claim.id]).loss : 1;
    };
    const isRefuted = refuted.has(claim.id) && refuted.get(claim.id) === auditKey(claim);
    const doubts = [
      ...given,
      ...warningsOn([claim], warnings).map(({ kind }) => `A review found it ${kind}.`),
      ...(isRefuted ? ['An audit found that its quotes do not support it.'] : []),
    ];
    const losses = (trail.length < MAX_DEPTH ? (bases.get(claim.id) ?? []) : [])
      .filter((id) => id !== claim.id && !trail.includes(id))
      .map(lossOf);
    const opposed = (rivals.get(claim.id) ?? []).flatMap((id) => claimAt(id)?.evidence ?? []);
    const hasGivenWay = standing.superseded.has(claim.id);
    return assessed(JSON.stringify([sourcesOf(claim.evidence), sourcesOf(opposed), { hasGivenWay, doubts, losses }]));
  };
  return (claim, doubts = []) => weigh(claim, doubts, []);
}

type Describable = Pick<StoredClaim, 'id' | 'page' | 'text' | 'wording' | 'evidence'> & { isBlock?: boolean };

/** The names that a claim in the user's own words may use beyond those in its quotes. */
export function namesAround(
  db: Database,
  { id, page, evidence }: Pick<Describable, 'id' | 'page' | 'evidence'>,
): string {
  return [
    db.value<string>('SELECT title FROM documents WHERE path = ?', page),
    ...db.column<string | null>(`SELECT data ->> 'context' FROM events WHERE claim = ? AND +type = 'written'`, id),
    ...evidence.map(({ name }) => name),
  ]
    .filter(Boolean)
    .join('; ');
}

/** Whether it is in the user's own words, and those fail the check. */
export function isAstray(db: Database, claim: Describable): boolean {
  const { id, text, wording, evidence, isBlock } = claim;
  if (isBlock || evidence.length === 0 || evidence.some(({ quote }) => quote === text)) return false;
  return !writingOf(db, id, wordingOf(wording)) && faultsOf(text, evidence, namesAround(db, claim)).length > 0;
}

/** Returns a function that gives a claim's confidence alone, which is cheaper than describing it. */
export function claimAssessor(
  db: Database,
  now: Date,
  scales: Scales = scalesOf(db),
): (claim: Describable) => Assessment {
  const weigh = weigher(db, now, scales);
  return (claim) => weigh(claim, isAstray(db, claim) ? ['Its wording no longer matches its evidence.'] : []);
}

/** Returns a function that says how far a claim can be trusted, as the wiki stands now. */
export function claimDescriber(db: Database, now: Date = new Date()): (claim: Describable) => ClaimDescription {
  const scales = scalesOf(db);
  const assessmentOf = claimAssessor(db, now, scales);
  return (claim) => {
    const { id, page, text, wording, evidence } = claim;
    const writing = writingOf(db, id, wordingOf(wording));
    const { confidence, reasons } = assessmentOf(claim);
    const [warning] = warningsOn([claim], scales.warnings);
    return {
      id,
      page,
      text,
      kind: !writing ? 'edited' : writing.restated ? 'restated' : 'quoted',
      model: writing?.model,
      confidence,
      level: levelOf(confidence),
      reasons,
      disputed: scales.standing.disputed.has(id),
      superseded: scales.standing.superseded.has(id),
      scope: scales.standing.scopes.get(id),
      warning: warning && { kind: warning.kind, concern: warning.concern },
      evidence,
    };
  };
}
