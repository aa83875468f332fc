/** Disputes and warnings. They have no fix, since each needs a decision. */
import { claimsOnPage, findClaim } from '../../store/queries';
import { openDisputes } from '../../trust/standing';
import { openWarnings } from '../../trust/warnings';
import { excerptOf, type Fault, type Scope } from '../finding';

export function openQuestions({ wiki: { db }, page }: Scope): Fault[] {
  const own = page === undefined ? undefined : new Set(claimsOnPage(db, page).map(({ id }) => id));
  const inScope = openDisputes(db).filter(({ claims }) => own?.has(claims[0]) ?? true);
  const disputes = inScope.map(({ id, claims, why }): Fault => {
    const claim = findClaim(db, claims[0])!;
    const message = `Sources disagree on ${excerptOf(claim.text)} ${why}`;
    return { rule: 'dispute', page: claim.page, subject: id, claim: claim.id, message };
  });
  const warnings = openWarnings(db).map(({ claim, page: path, text, kind, concern }): Fault => ({
    rule: 'adversarial',
    page: path,
    subject: claim,
    claim,
    message: `A review found ${excerptOf(text)} ${kind}: ${concern}`,
  }));
  return [...disputes, ...warnings].filter((fault) => page === undefined || fault.page === page);
}
