/** Follows each compile with an adversarial review. It spends money, so the choice lives in the browser. */
import { failureOf } from '../errors';
import { pagesDueForReview } from '../lint/adversarial';
import type { Wiki } from '../wiki';

export const REVIEW_AFTER_COMPILE = 'review after compile';

export function start(wiki: Wiki, closing: AbortSignal): void {
  let followed = 0;
  const follow = async (): Promise<void> => {
    const isWanted = await wiki.preferences.get<boolean>(REVIEW_AFTER_COMPILE);
    if (!isWanted || (await wiki.models.settings.choiceFor('review')).provider === 'none' || closing.aborted) return;
    if (pagesDueForReview(wiki.db).length === 0) return;
    // The list of jobs shows a failure, with a way to retry.
    await Promise.allSettled([wiki.jobs.run('review', 'Adversarial review', { actor: 'ibid' })]);
  };
  wiki.listen(({ type }) => {
    if (type !== 'jobs' || closing.aborted) return;
    const latest =
      wiki.db.value<number | null>(`SELECT max(id) FROM jobs WHERE kind = 'compile' AND state = 'done'`) ?? 0;
    if (latest <= followed) return;
    followed = latest;
    follow().catch((error: unknown) => wiki.notify({ type: 'problem', ...failureOf(error) }));
  });
}
