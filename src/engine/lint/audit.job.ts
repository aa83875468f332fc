/** The faithfulness audit: the judge reads every claim against its quotes. A verdict holds until either changes. */
import { batchesOf } from '../collections';
import type { JobContext } from '../jobs/queue';
import { eventsWith } from '../store/events';
import { claimsOnPage, claimsWhere, type StoredClaim } from '../store/queries';
import { plural } from '../text/words';
import { auditKey } from '../trust/describe';
import { judge } from '../trust/judge';
import { readableQuote } from '../trust/revise';
import type { Wiki } from '../wiki';
import { caseOf } from './adversarial';
import { asTask, reviewerFor } from './model-task';

export interface AuditResult {
  claims: number;
  /** Claims that are their quote word for word, and need no judge. */
  verbatim: number;
  cached: number;
  judged: number;
  /** Claims on which the judge failed. They have not passed, and the next audit asks again. */
  unjudged: number;
  unsupported: Pick<StoredClaim, 'id' | 'page' | 'text'>[];
}

const CLAIMS_PER_CHANGE = 400;

export function run(
  wiki: Wiki,
  { page, actor }: { page?: string; actor: string },
  job: JobContext,
): Promise<AuditResult> {
  return asTask(wiki, job, 'audit', async (task, report) => {
    const model = await reviewerFor(wiki, task);
    const claims = (page ? claimsOnPage(wiki.db, page) : claimsWhere(wiki.db, 'TRUE')).filter(
      ({ evidence }) => evidence.length > 0,
    );
    const reworded = claims.filter(
      ({ text, evidence, isBlock }) => !isBlock && !evidence.some((citation) => readableQuote(citation) === text),
    );
    const verdicts = new Map(
      eventsWith(wiki.db, ['audited']).map(({ claim, key, supported }) => [claim + key, supported]),
    );
    const verdictOn = (claim: StoredClaim): boolean | undefined => verdicts.get(claim.id + auditKey(claim));
    const due = reworded.filter((claim) => verdictOn(claim) === undefined);
    for (const batch of batchesOf(due, CLAIMS_PER_CHANGE, () => 1)) {
      report('Auditing', due.indexOf(batch[0]!) / due.length);
      const events = (await judge(model, batch.map(caseOf))).flatMap((supported, at) =>
        supported === undefined
          ? []
          : { type: 'audited' as const, claim: batch[at]!.id, key: auditKey(batch[at]!), supported, model: model.name },
      );
      if (events.length === 0) continue;
      await wiki.writer.change({ reason: `Audit ${plural(events.length, 'claim')}`, actor }, (workspace) => {
        workspace.events.push(...events);
      });
      for (const { claim, key, supported } of events) verdicts.set(claim + key, supported);
    }
    const unjudged = due.filter((claim) => verdictOn(claim) === undefined).length;
    return {
      claims: claims.length,
      verbatim: claims.length - reworded.length,
      cached: reworded.length - due.length,
      judged: due.length - unjudged,
      unjudged,
      unsupported: reworded
        .filter((claim) => verdictOn(claim) === false)
        .map(({ id, page: path, text }) => ({ id, page: path, text })),
    };
  });
}
