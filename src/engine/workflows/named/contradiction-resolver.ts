import { findClaim, findDocument } from '../../store/queries';
import type { Wiki } from '../../wiki';
import { findingsOn, pageTarget } from '../findings';
import { type Contradicted, problemsOf, withSources } from '../resolver/docket';
import { STRATEGIES } from '../resolver/strategies';
import { defineWorkflow } from '../workflow';

/** What a person must decide, in plain words. The page is linted again, alone, to see whether there is anything. */
async function decisionsLeft(wiki: Wiki, target: Contradicted): Promise<string[]> {
  const { db } = wiki;
  if ((await findingsOn(wiki, target.page, ['dispute', 'adversarial'])).length === 0) {
    const isMarked = findDocument(db, target.page)?.status === 'contradicted';
    return isMarked ? ['It is marked contradicted, though lint holds nothing against it. Decide its status.'] : [];
  }
  const said = (id: string): string => withSources(db, findClaim(db, id)!);
  const { disputes, warnings } = problemsOf(db, target);
  return [
    ...disputes.map(({ claims }) => `Decide which is right: ${claims.map(said).join(' or ')}.`),
    ...warnings.map(({ claim, concern }) => `Decide whether ${said(claim)} may stand. The review said: ${concern}`),
  ];
}

export const workflow = defineWorkflow<Contradicted>({
  title: 'Resolve contradictions',
  description:
    'Settles the disputes and adversarial warnings of contradicted pages. It tries a rewrite, a web search, a forced re-ingest and the other pages, in that order.',
  phrases:
    /(?:resolve|fix|settle) (?:the |all |my |any |\d+ )*(?:source[ -]|adversarial )?(?:contradictions?|contradicted pages?|conflicts?|disputes?|disagreements?|warnings?)|resolver/,
  kinds: { 'source-conflict': /source[ -]conflict|dispute/i, adversarial: /adversarial|warning/i },
  find(wiki, { page, kind }) {
    const contradicted = wiki.db.column<string>(
      `SELECT path FROM documents WHERE status = 'contradicted' AND kind != 'source' AND NOT is_reserved ORDER BY path`,
    );
    return (page ? [page] : contradicted)
      .filter((path) => {
        const { disputes, warnings } = problemsOf(wiki.db, { page: path, kind });
        return disputes.length + warnings.length > 0 || (!kind && contradicted.includes(path));
      })
      .map((path) => ({ ...pageTarget(wiki, path), kind }));
  },
  approaches: STRATEGIES,
  remaining: decisionsLeft,
});
