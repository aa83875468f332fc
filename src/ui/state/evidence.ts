import { createSignal } from 'solid-js';
import type { Quotation } from '../../engine/search/context';
import type { ClaimDescription } from '../../engine/trust/describe';

/** What the evidence panel shows: a page's claim, or the citations of an answer's sentence. */
export interface Evidence {
  quotations: Quotation[];
  selected: number;
  claim?: ClaimDescription;
}

export const [evidence, showEvidence] = createSignal<Evidence>();
