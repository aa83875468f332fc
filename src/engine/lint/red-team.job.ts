/** A model argues against the most confident claims. That is its opinion, so it changes no page and no confidence. */
import { batchesOf } from '../collections';
import type { JobContext } from '../jobs/queue';
import { claimsAt, claimsOfPagesWhere, claimsOnPage, IS_ORIGINAL } from '../store/queries';
import { estimateTokens } from '../text/tokens';
import { claimAssessor } from '../trust/describe';
import type { Wiki } from '../wiki';
import { caseOf, plainRemark } from './adversarial';
import { claimLines } from './adversarial-prompt';
import { asTask, reviewerFor } from './model-task';
import { redTeamPrompt } from './red-team-prompt';

export const RED_TEAM = 'red-team';

export interface RedTeamReport {
  model: string;
  examined: number;
  challenges: { claim: string; page: string; text: string; confidence: number; objection: string; test: string }[];
}

/** With each claim's share of the reply. */
const BATCH_TOKENS = 2400;

export function run(
  wiki: Wiki,
  { page, count }: { page?: string; count: number },
  job: JobContext,
): Promise<RedTeamReport> {
  return asTask(wiki, job, RED_TEAM, async (task, report) => {
    const model = await reviewerFor(wiki, task);
    report('Challenging', 0);
    const assessmentOf = claimAssessor(wiki.db, wiki.now());
    const weighed: { row: number; confidence: number }[] = [];
    for (const claim of page
      ? claimsOnPage(wiki.db, page)
      : claimsOfPagesWhere(wiki.db, `NOT d.hidden AND ${IS_ORIGINAL}`))
      if (!claim.isBlock && claim.evidence.length > 0)
        weighed.push({ row: claim.row, confidence: assessmentOf(claim).confidence });
    const surest = weighed
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, count)
      .map(({ row, confidence }) => ({ claim: claimsAt(wiki.db, [row])[0]!, confidence }));
    const replies = batchesOf(surest, BATCH_TOKENS, ({ claim }) => estimateTokens(claimLines(caseOf(claim))) + 160).map(
      (batch) =>
        model.structured(redTeamPrompt(batch.map(({ claim }) => caseOf(claim))), ({ challenges }) =>
          batch.flatMap(({ claim: { id, page: path, text }, confidence }, at) => {
            const found = challenges.find(({ claim, objection }) => claim === at + 1 && objection.trim());
            return found
              ? {
                  claim: id,
                  page: path,
                  text,
                  confidence,
                  objection: plainRemark(found.objection),
                  test: plainRemark(found.test),
                }
              : [];
          }),
        ),
    );
    const result = { model: model.name, examined: surest.length, challenges: (await Promise.all(replies)).flat() };
    await wiki.records.add<RedTeamReport>(RED_TEAM, result);
    return result;
  });
}
