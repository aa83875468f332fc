/** A second model's look at a page and its evidence. It can warn of stored claims, and do nothing else. */
import type { Workspace } from '../changes/workspace';
import { batchesOf, unique } from '../collections';
import { isReplyFailure, type Model } from '../models/model';
import { badReply } from '../models/replies';
import { readConfig } from '../store/config';
import type { Database } from '../store/database';
import { eventsWith, type WarningKind } from '../store/events';
import { claimsOnPage, findDocument, type StoredClaim } from '../store/queries';
import { derived } from '../store/revisions';
import { hashText } from '../text/hash';
import { clipToTokens, estimateTokens } from '../text/tokens';
import { foldSpace, truncate } from '../text/words';
import type { Case } from '../trust/judge';
import { readableQuote } from '../trust/revise';
import { latestWarnings, type Warning, warningsOn } from '../trust/warnings';
import type { Wiki } from '../wiki';
import { adversarialPrompt, type AdversarialReply, claimLines } from './adversarial-prompt';

export interface Review {
  page: string;
  /** Of the claims that were reviewed. */
  fingerprint: string;
  model: string;
  warnings: Warning[];
  /** Why some or all of the page went unreviewed. */
  failure?: string;
}

const BATCH_TOKENS = 1800;
const QUOTES_TOKENS = 900;
const KINDS: WarningKind[] = ['unsupported', 'overstated', 'contestable'];

/** A claim as a model is shown it. */
export function caseOf({ text, evidence, pageTitle }: StoredClaim): Case {
  const quotes = unique(evidence.map(readableQuote));
  return {
    sentence: clipToTokens(text, QUOTES_TOKENS / 2),
    quotes: quotes.map((quote) => clipToTokens(quote, Math.floor(QUOTES_TOKENS / quotes.length))),
    context: `${pageTitle}; quoted from ${unique(evidence.map(({ name }) => name))
      .slice(0, 3)
      .join(' and ')}`,
  };
}

/** A model's remark as plain words, which do nothing in frontmatter. */
export function plainRemark(remark: string): string {
  return truncate(foldSpace(remark.replace(/[<>[\]`#]/g, ' ')), 300);
}

function fingerprintOf(db: Database, page: string): string {
  const sql = `SELECT group_concat(id || text, '') FROM claims WHERE document = (SELECT id FROM documents WHERE path = ?)`;
  return hashText(db.value<string | null>(sql, page) ?? '');
}

const latestReviews = derived(
  ['history', 'reviewed'],
  (db) => new Map(eventsWith(db, ['reviewed']).map((event) => [event.page, event])),
);

/** The pages whose claims have changed since a review of them last succeeded. */
export function pagesDueForReview(db: Database): string[] {
  const latest = latestReviews(db);
  return db
    .array<string>(
      `SELECT json_group_array(path ORDER BY path) FROM documents WHERE kind = 'page' AND status IS NOT 'archived'`,
    )
    .filter((path) => {
      const review = latest.get(path);
      return !review || !!review.failure || review.fingerprint !== fingerprintOf(db, path);
    });
}

export function failedReviews(db: Database): { page: string; failure: string }[] {
  return [...latestReviews(db).values()].flatMap(({ page, failure }) =>
    failure && findDocument(db, page) ? { page, failure } : [],
  );
}

export async function reviewPage(wiki: Wiki, model: Model, page: string): Promise<Review> {
  const limit = (await readConfig(wiki.folder)).adversarial_max_per_page;
  const latest = latestWarnings(wiki.db);
  const claims = claimsOnPage(wiki.db, page).filter(({ id, text, isBlock }) => {
    const event = latest.get(id);
    return !isBlock && !(event?.type === 'cleared' && event.dismissed && event.text === text);
  });
  const review: Review = { page, fingerprint: fingerprintOf(wiki.db, page), model: model.name, warnings: [] };
  const read = (batch: StoredClaim[], { warnings }: AdversarialReply): Warning[] => {
    const named = warnings.flatMap(({ claim: number, kind, concern }): Warning[] => {
      const claim = batch[number - 1];
      const known = KINDS.find((name) => name === kind.toLowerCase()) ?? 'contestable';
      return claim && plainRemark(concern)
        ? [{ claim: claim.id, page, text: claim.text, kind: known, concern: plainRemark(concern), model: model.name }]
        : [];
    });
    if (warnings.length > 0 && named.length === 0) throw badReply('its warnings name no claim that exists');
    return named;
  };
  const replies = batchesOf(claims, BATCH_TOKENS, (claim) => estimateTokens(claimLines(caseOf(claim))) + 4).map(
    (batch) =>
      model
        .structured(adversarialPrompt(batch[0]!.pageTitle, batch.map(caseOf), limit), (reply) => read(batch, reply))
        .catch((error: unknown) => {
          if (!isReplyFailure(error)) throw error;
          review.failure = error.message;
          return [];
        }),
  );
  // Every batch's gravest warning comes before any batch's second.
  const ranked = (await Promise.all(replies))
    .flatMap((warnings) => warnings.map((warning, rank) => ({ warning, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ warning }) => warning);
  const distinct = ranked.filter(({ claim }, at) => ranked.findIndex((other) => other.claim === claim) === at);
  return { ...review, warnings: distinct.slice(0, limit) };
}

/** A review that succeeded replaces the page's warnings. One that failed can add to them, and lifts none. */
export async function recordReview(wiki: Wiki, workspace: Workspace, review: Review): Promise<void> {
  const { page, warnings, ...outcome } = review;
  const { claims } = await workspace.page(page);
  const isCurrent = fingerprintOf(wiki.db, page) === review.fingerprint;
  for (const { claim, text } of warningsOn(claims, latestWarnings(wiki.db, workspace))) {
    if (isCurrent && !review.failure && !warnings.some((warning) => warning.claim === claim))
      workspace.events.push({ type: 'cleared', claim, page, text, reason: 'A later review did not repeat it.' });
  }
  for (const warning of warnings) workspace.events.push({ type: 'warned', ...warning });
  workspace.events.push({ type: 'reviewed', page, ...outcome });
  await workspace.touch(page);
}
