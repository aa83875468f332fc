/** What is held against one page: its disputes and warnings, as numbered statements. */
import { unique } from '../../collections';
import type { Database } from '../../store/database';
import { claimsOnPage, findClaim, type StoredClaim } from '../../store/queries';
import { findSource } from '../../store/sources';
import { truncate } from '../../text/words';
import { tierOf } from '../../trust/quality';
import { type Dispute, openDisputes } from '../../trust/standing';
import { openWarnings, type Warning } from '../../trust/warnings';
import type { Target } from '../workflow';

export interface Contradicted extends Target {
  page: string;
  /** "source-conflict" or "adversarial". Absent for both. */
  kind?: string;
}

export interface Problems {
  disputes: Dispute[];
  warnings: Warning[];
}

/** A model is shown this many at a time, and the next ones as it settles them. */
const SHOWN = 4;

export function problemsOf(db: Database, { page, kind }: Omit<Contradicted, 'title'>): Problems {
  const own = new Set(claimsOnPage(db, page).map(({ id }) => id));
  return {
    disputes: kind === 'adversarial' ? [] : openDisputes(db).filter(({ claims }) => claims.some((id) => own.has(id))),
    warnings: kind === 'source-conflict' ? [] : openWarnings(db).filter(({ claim }) => own.has(claim)),
  };
}

/** Such as "Field Survey (2019)". */
export function sourcesOf(db: Database, { evidence }: StoredClaim): string {
  const nameOf = (path: string): string => {
    const { title = path, date } = findSource(db, path)?.facts ?? {};
    return truncate(title, 80) + (date ? ` (${date.slice(0, 4)})` : '');
  };
  return unique(evidence.map(({ source }) => nameOf(source))).join(' and ');
}

export function withSources(db: Database, claim: StoredClaim): string {
  return `“${claim.text}” (${sourcesOf(db, claim)})`;
}

/** A statement keeps its number for the whole attempt, whatever is settled or added meanwhile. */
export class Docket {
  private readonly seen: StoredClaim[] = [];

  constructor(
    private readonly db: Database,
    private readonly target: Contradicted,
  ) {}

  get problems(): Problems {
    return problemsOf(this.db, this.target);
  }

  /** As they read now. */
  get claims(): StoredClaim[] {
    return this.seen.map((claim) => findClaim(this.db, claim.id) ?? claim);
  }

  numberOf(id: string): number {
    if (!this.seen.some((claim) => claim.id === id)) this.seen.push(findClaim(this.db, id)!);
    return this.seen.findIndex((claim) => claim.id === id) + 1;
  }

  listing(): string {
    const { disputes, warnings } = this.problems;
    const entries = [
      ...disputes.map(({ claims }) => ({ heading: 'Sources disagree:', claims })),
      ...warnings.map(({ claim, kind, concern }) => ({ heading: `Warning (${kind}): ${concern}`, claims: [claim] })),
    ];
    const shown = entries
      .slice(0, SHOWN)
      .map(({ heading, claims }) => [heading, ...claims.map((id) => this.line(id))].join('\n'));
    return shown.join('\n\n') || 'Nothing is left.';
  }

  private line(id: string): string {
    const claim = findClaim(this.db, id)!;
    const tiers = claim.evidence
      .flatMap(({ source }) => findSource(this.db, source) ?? [])
      .map(({ facts }) => tierOf(facts));
    const quote = claim.evidence[0]?.quote ?? '';
    return [
      `[${this.numberOf(id)}] ${truncate(claim.text, 400)}`,
      `    From: ${sourcesOf(this.db, claim)}. Quality: ${unique(tiers).join(', ')}.`,
      ...(quote === claim.text ? [] : [`    Quote: ${truncate(quote, 400)}`]),
    ].join('\n');
  }
}
