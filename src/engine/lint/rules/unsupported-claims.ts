/** Claims whose wording Ibid did not check and that fail the check, and those that an audit turned down. */
import { claimsAt } from '../../store/queries';
import { quoteClaim } from '../../trust/claim-edits';
import { auditKey, namesAround, refutedKeys } from '../../trust/describe';
import { faultsOf } from '../../trust/revise';
import { excerptOf, type Fault, type Scope } from '../finding';

export function unsupportedClaims({ wiki: { db }, page, within }: Scope): Fault[] {
  const refuted = refutedKeys(db);
  const rows = db.column<number>(
    `SELECT c.row FROM documents d JOIN claims c ON c.document = d.id WHERE ${within} AND NOT c.is_block
       AND NOT EXISTS (SELECT 1 FROM evidence e WHERE e.claim = c.row AND e.quote = c.text)
       AND (c.id IN (SELECT value FROM json_each(?2)) OR NOT EXISTS (
         SELECT 1 FROM events v WHERE v.claim = c.id AND +v.type = 'written' AND v.data ->> 'wording' = c.wording))`,
    page,
    JSON.stringify([...refuted.keys()]),
  );
  const claims = claimsAt(db, rows);
  return claims.flatMap((claim): Fault[] => {
    const { id, text, evidence, pageTitle } = claim;
    const isRefuted = refuted.has(id) && refuted.get(id) === auditKey(claim);
    if (evidence.length === 0 || (!isRefuted && faultsOf(text, evidence, pageTitle).length === 0)) return [];
    const reasons = isRefuted
      ? ['An audit found that its quotes do not say this.']
      : faultsOf(text, evidence, namesAround(db, claim));
    if (reasons.length === 0) return [];
    return [
      {
        rule: 'unsupported-claim',
        page: claim.page,
        subject: `${id} ${auditKey(claim)}`,
        claim: id,
        cause: isRefuted ? 'Turned down by an audit' : 'Reworded by hand',
        message: `${excerptOf(text)} ${reasons.join(' ')}`,
        fix: { label: 'Use the quotation', apply: (workspace) => quoteClaim(db, workspace, id) },
      },
    ];
  });
}
