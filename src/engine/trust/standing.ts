/** Which claims are in dispute or superseded. Either holds only while both claims are in the wiki. */
import type { Database } from '../store/database';

export interface Dispute {
  id: string;
  /** The older claim first. */
  claims: [string, string];
  why: string;
  at: string;
}

export interface Standing {
  disputed: Set<string>;
  superseded: Set<string>;
}

function pairs(
  db: Database,
  type: 'disputed' | 'superseded',
): { claim: string; rival: string; why: string; at: string }[] {
  return db.all(
    `SELECT claim, data ->> 'rival' AS rival, data ->> 'why' AS why, at FROM live_events
     WHERE type = ? AND claim IN (SELECT id FROM claims) AND data ->> 'rival' IN (SELECT id FROM claims) ORDER BY position`,
    type,
  );
}

export function openDisputes(db: Database): Dispute[] {
  return pairs(db, 'disputed').map(({ claim, rival, why, at }) => ({
    id: `${claim}-${rival}`,
    claims: [claim, rival],
    why,
    at,
  }));
}

export function standingOf(db: Database): Standing {
  return {
    disputed: new Set(openDisputes(db).flatMap(({ claims }) => claims)),
    superseded: new Set(pairs(db, 'superseded').map(({ claim }) => claim)),
  };
}
