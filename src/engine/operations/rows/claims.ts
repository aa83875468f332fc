import { z } from 'zod';
import { checkedPath } from '../../folder/paths';
import { quoteInPlace } from '../../sources/evidence';
import { claimsOnPage, claimsWhere } from '../../store/queries';
import { checkClaim } from '../../trust/check';
import { claimDescriber } from '../../trust/describe';
import { openDisputes } from '../../trust/standing';
import { operation } from '../operation';
import { findPage } from '../../store/page-argument';

export const list_claims = operation({
  description: 'List the claims of one page, or of the whole wiki, with their evidence.',
  schema: z.object({ page: z.string().optional() }),
  run({ page }, { session }) {
    const { db } = session.wiki;
    const claims = page === undefined ? claimsWhere(db, 'TRUE') : claimsOnPage(db, findPage(db, page) ?? page);
    return { claims: claims.map(claimDescriber(db, session.wiki.now())) };
  },
});

export const check_claim = operation({
  description: 'Check by code alone whether some evidence supports a claim.',
  schema: z.object({
    claim: z.string(),
    evidence: z.union([z.string(), z.array(z.string())]),
    context: z.string().optional().describe("Names that the claim may use besides, such as its page's title"),
  }),
  run({ claim, evidence, context }) {
    const { ok, reasons } = checkClaim(claim, [evidence].flat().join(' '), context);
    return { ok, reasons };
  },
});

export const list_disputes = operation({
  description: 'List the open disputes, each with the ids of its two claims.',
  schema: z.object({}),
  run: (_args, { session }) => ({ disputes: openDisputes(session.wiki.db) }),
});

export const show_evidence = operation({
  description: 'Find a quote in its source, with the text around it.',
  schema: z.object({
    source: z.string(),
    quote: z.string(),
    version: z.string().optional(),
    firstLine: z.int().positive().optional(),
  }),
  run: (cited, { session: { wiki } }) =>
    quoteInPlace(wiki.folder, wiki.db, { ...cited, source: checkedPath(cited.source) }, wiki.extract),
});
