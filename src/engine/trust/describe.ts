import type { Citation } from '../markdown/citations';
import { writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { wordingOf } from '../store/documents';
import type { StoredClaim } from '../store/queries';
import { confidenceOf, weigher } from './confidence';
import { standingOf } from './standing';

export interface ClaimDescription {
  id: string;
  page: string;
  text: string;
  /** "edited" is the user's own wording. */
  kind: 'quoted' | 'restated' | 'edited';
  model?: string;
  confidence: number;
  disputed: boolean;
  superseded: boolean;
  evidence: Citation[];
}

/** Returns a function that says how far a claim can be trusted, as the wiki stands now. */
export function claimDescriber(
  db: Database,
): (claim: Pick<StoredClaim, 'id' | 'page' | 'text' | 'wording' | 'evidence'>) => ClaimDescription {
  const standing = standingOf(db);
  const weigh = weigher(db);
  return ({ id, page, text, wording, evidence }) => {
    const writing = writingOf(db, id, wordingOf(wording));
    const [disputed, superseded] = [standing.disputed.has(id), standing.superseded.has(id)];
    const kind = !writing ? 'edited' : writing.restated ? 'restated' : 'quoted';
    return {
      id,
      page,
      text,
      kind,
      model: writing?.model,
      confidence: confidenceOf(weigh(evidence), disputed || superseded),
      disputed,
      superseded,
      evidence,
    };
  };
}
