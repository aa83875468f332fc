/** The adversarial review of pages, committed a few at a time so that a long one keeps what it has done. */
import { batchesOf } from '../collections';
import { stemOf } from '../folder/paths';
import type { JobContext } from '../jobs/queue';
import { pagesDueForReview, recordReview, type Review, reviewPage } from '../lint/adversarial';
import { asTask, reviewerFor } from '../lint/model-task';
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import { revisePages } from './finish';

export interface ReviewResult {
  reviewed: number;
  warnings: number;
  withheld: string[];
  failed: { page: string; failure: string }[];
  changes: string[];
}

const PAGES_PER_CHANGE = 20;

/** With no `page`, it takes those that have changed since their last review. */
export function run(
  wiki: Wiki,
  { page, actor }: { page?: string; actor: string },
  job: JobContext,
): Promise<ReviewResult> {
  return asTask(wiki, job, 'review', async (task, report) => {
    const model = await reviewerFor(wiki, task);
    const pages = page ? [page] : pagesDueForReview(wiki.db);
    const reviews: Review[] = [];
    const changes: string[] = [];
    for (const batch of batchesOf(pages, PAGES_PER_CHANGE, () => 1)) {
      report('Reviewing', reviews.length / pages.length);
      const done = await Promise.all(batch.map((path) => reviewPage(wiki, model, path)));
      const reason = `Review ${batch.length === 1 ? stemOf(batch[0]!) : plural(batch.length, 'page')}`;
      changes.push(
        await revisePages(wiki, { reason, actor }, async (workspace) => {
          for (const review of done) await recordReview(wiki, workspace, review);
        }),
      );
      reviews.push(...done);
    }
    return {
      reviewed: reviews.filter(({ failure }) => !failure).length,
      warnings: reviews.flatMap(({ warnings }) => warnings).length,
      withheld: pages.filter((path) =>
        wiki.db.one(`SELECT 1 FROM documents WHERE path = ? AND frontmatter ->> 'withheld'`, path),
      ),
      failed: reviews.flatMap((review) => (review.failure ? { page: review.page, failure: review.failure } : [])),
      changes,
    };
  });
}
