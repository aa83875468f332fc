/** Which claims are in dispute, superseded or set aside. Each holds only while both claims are in the wiki. */
import type { Database } from '../store/database';
import { eventsWith, type Viewpoint, type WikiEvent } from '../store/events';
import { derived } from '../store/revisions';

export interface Dispute {
  id: string;
  /** The older claim first. */
  claims: [string, string];
  why: string;
  at: string;
}

/** The latest word on two claims that were set against each other. */
export type Conflict = WikiEvent<'disputed' | 'superseded' | 'resolved'> & { at: string };

export interface Standing {
  disputes: Dispute[];
  disputed: Set<string>;
  /** Claims that have given way, to a later source or by the user's decision. */
  superseded: Set<string>;
  /** Those of `superseded` that the user decided against. */
  overruled: Set<string>;
  /** Where a claim holds, for those that were kept beside their rival. */
  scopes: Map<string, string>;
  /** For each of those, the claim that it was kept beside. */
  partners: Map<string, string>;
}

const CONFLICT_EVENTS = ['disputed', 'superseded', 'resolved'] as const;

export const disputeId = ({ claim, rival }: { claim: string; rival: string }): string => `${claim}-${rival}`;

export function conflictsOf(db: Database, from?: Viewpoint): Conflict[] {
  return [...new Map(eventsWith(db, [...CONFLICT_EVENTS], from).map((event) => [disputeId(event), event])).values()];
}

export function standingFrom(conflicts: Conflict[], isPresent: (claim: string) => boolean): Standing {
  const live = conflicts.filter(({ claim, rival }) => isPresent(claim) && isPresent(rival));
  const resolved = live.filter((conflict) => conflict.type === 'resolved');
  const overruled = new Set(
    resolved.flatMap(({ outcome, winner, claim, rival }) =>
      outcome === 'pick' ? [winner === claim ? rival : claim] : [],
    ),
  );
  const disputes = live
    .filter((conflict) => conflict.type === 'disputed')
    .filter(({ claim, rival }) => !overruled.has(claim) && !overruled.has(rival))
    .map(({ claim, rival, why, at }): Dispute => ({
      id: disputeId({ claim, rival }),
      claims: [claim, rival],
      why,
      at,
    }));
  return {
    disputes,
    disputed: new Set(disputes.flatMap(({ claims }) => claims)),
    superseded: new Set([...live.flatMap(({ type, claim }) => (type === 'superseded' ? claim : [])), ...overruled]),
    overruled,
    partners: new Map(
      resolved.flatMap(({ claim, rival, scopes }) =>
        scopes ? [[claim, rival] as const, [rival, claim] as const] : [],
      ),
    ),
    scopes: new Map(
      resolved.flatMap(({ claim, rival, scopes }) => scopes?.map((scope, at) => [at ? rival : claim, scope]) ?? []),
    ),
  };
}

const liveConflicts = derived(['history', ...CONFLICT_EVENTS], (db) => conflictsOf(db));

export const standingOf = derived(['documents', 'history', ...CONFLICT_EVENTS], (db): Standing => {
  const conflicts = liveConflicts(db);
  const sides = JSON.stringify(conflicts.flatMap(({ claim, rival }) => [claim, rival]));
  const sql = 'SELECT json_group_array(id) FROM claims WHERE id IN (SELECT value FROM json_each(?))';
  const present = new Set(db.array<string>(sql, sides));
  return standingFrom(conflicts, (id) => present.has(id));
});

export function openDisputes(db: Database): Dispute[] {
  return [...standingOf(db).disputes];
}

/** Returns a test of whether the user has said that statements resting on these quotes do not conflict. */
export function reconciliations(db: Database): (a: string[], b: string[]) => boolean {
  const settled = liveConflicts(db).flatMap((conflict) =>
    conflict.type === 'resolved' && conflict.outcome !== 'pick' ? [conflict.quotes] : [],
  );
  const overlap = (a: string[], b: string[]): boolean =>
    a.some((one) => b.some((other) => one.includes(other) || other.includes(one)));
  return (a, b) => settled.some(([x, y]) => (overlap(a, x) && overlap(b, y)) || (overlap(a, y) && overlap(b, x)));
}
