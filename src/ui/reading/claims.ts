/** Which claim an element of a rendered page stands for. */
import type { ClaimDescription } from '../../engine/trust/describe';
import type { Evidence } from '../state/evidence';

const claims = new WeakMap<Element, ClaimDescription>();

export function bindClaim(element: HTMLElement, claim: ClaimDescription): void {
  claims.set(element, claim);
  element.dataset.id = claim.id;
  element.dataset.confidence = claim.level;
}

export function evidenceOf(element: HTMLElement | null): Evidence | undefined {
  const claim = element && claims.get(element);
  return claim ? { claim, quotations: claim.evidence, selected: Number(element.dataset.evidence ?? 0) } : undefined;
}
