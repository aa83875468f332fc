/** A model argues against the most confident claims. That is its opinion, so it changes no page and no confidence. */
import { batchesOf } from '../collections';
import type { JobContext } from '../jobs/queue';
import { claimsOnPage, claimsWhere, IS_ORIGINAL } from '../store/queries';
import { estimateTokens } from '../text/tokens';
import { claimDescriber } from '../trust/describe';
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
    const describe = claimDescriber(wiki.db, wiki.now());
    const surest = (page ? claimsOnPage(wiki.db, page) : claimsWhere(wiki.db, `NOT d.hidden AND ${IS_ORIGINAL}`))
      .filter(({ isBlock, evidence }) => !isBlock && evidence.length > 0)
      .map((claim) => ({ claim, confidence: describe(claim).confidence }))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, count);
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
