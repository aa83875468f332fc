/** The claims that most need attention. */
import { append, sum, unique } from '../collections';
import type { Database } from '../store/database';
import { eventsWith } from '../store/events';
import { claimsAt, claimsOfPagesWhere, findDocument, inCodeOrder, pagesOfClaims } from '../store/queries';
import { isOutdated, listSources } from '../store/sources';
import { type ConfidenceLevel, levelOf } from './confidence';
import { claimAssessor, claimDescriber, type ClaimDescription } from './describe';
import { standingOf } from './standing';
import { openWarnings } from './warnings';

export interface ClaimList {
  count: number;
  /** The weakest first. */
  claims: (ClaimDescription & { dependents: string[] })[];
}

export interface Health {
  claims: number;
  averageConfidence: number;
  levels: Record<ConfidenceLevel, number>;
  /** Their source has changed or gone. */
  stale: ClaimList;
  lowConfidence: ClaimList;
  /** Disputed, or warned of by a review. */
  contested: ClaimList;
  /** Weak in one of those ways or superseded, with leads, saved answers or decisions that rest on them. */
  cascadeRisk: ClaimList;
}

type ListName = 'stale' | 'lowConfidence' | 'contested' | 'cascadeRisk';

/** The pages that rest on each claim. */
function dependentsOf(db: Database): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  const events = eventsWith(db, ['depends']);
  const pages = pagesOfClaims(
    db,
    events.flatMap(({ claim }) => claim ?? []),
  );
  for (const { page, claim, on } of events) {
    const holder = claim ? pages.get(claim) : findDocument(db, page)?.path;
    if (holder) for (const base of on) append(dependents, base, holder);
  }
  const decisions = `SELECT d.path, base.value FROM documents d, json_each(d.frontmatter, '$.rests_on') base WHERE d.kind = 'note'`;
  for (const { path, value } of db.all<{ path: string; value: string }>(decisions)) append(dependents, value, path);
  return dependents;
}

export function healthOf(db: Database, now: Date, limit: number): Health {
  const [assessmentOf, describe] = [claimAssessor(db, now), claimDescriber(db, now)];
  const { disputed, superseded } = standingOf(db);
  const warned = new Set(openWarnings(db).map(({ claim }) => claim));
  const outdated = new Set(listSources(db).flatMap((source) => (isOutdated(source) ? source.path : [])));
  const dependents = dependentsOf(db);

  const levels = { low: 0, medium: 0, high: 0 };
  let total = 0;
  const found = new Map<ListName, { row: number; page: string; confidence: number }[]>();
  for (const claim of claimsOfPagesWhere(db, `d.status IS NOT 'archived'`)) {
    const { row, id, page, evidence } = claim;
    const { confidence } = assessmentOf(claim);
    levels[levelOf(confidence)]++;
    total += confidence;
    const lists: ListName[] = [];
    if (evidence.some(({ source }) => outdated.has(source))) lists.push('stale');
    if (levelOf(confidence) === 'low' && !superseded.has(id)) lists.push('lowConfidence');
    if (disputed.has(id) || warned.has(id)) lists.push('contested');
    if (dependents.has(id) && (lists.length > 0 || superseded.has(id))) lists.push('cascadeRisk');
    for (const list of lists) append(found, list, { row, page, confidence });
  }

  const listOf = (name: ListName): ClaimList => {
    const weakestFirst = (found.get(name) ?? []).sort(
      (a, b) => a.confidence - b.confidence || inCodeOrder(a.page, b.page),
    );
    const shown = weakestFirst.slice(0, limit).flatMap(({ row }) => claimsAt(db, [row]));
    return {
      count: weakestFirst.length,
      claims: shown.map((claim) => ({ ...describe(claim), dependents: unique(dependents.get(claim.id) ?? []) })),
    };
  };
  const claims = sum(Object.values(levels), Number);
  return {
    claims,
    averageConfidence: Math.round((100 * total) / (claims || 1)) / 100,
    levels,
    stale: listOf('stale'),
    lowConfidence: listOf('lowConfidence'),
    contested: listOf('contested'),
    cascadeRisk: listOf('cascadeRisk'),
  };
}
