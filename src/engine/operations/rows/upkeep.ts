import { z } from 'zod';
import { REVIEW_AFTER_COMPILE } from '../../revise/auto-review.service';
import { IbidError } from '../../errors';
import type { Consensus } from '../../knowledge/consensus.job';
import { discover as findGapsAndBridges } from '../../knowledge/upkeep/discover';
import { RECALL, type Recall, resurface as questionsDue } from '../../knowledge/upkeep/resurface';
import { pagesDueForReview } from '../../lint/adversarial';
import { RED_TEAM, type RedTeamReport } from '../../lint/red-team.job';
import { modelChoice } from '../../models/settings';
import { findClaim } from '../../store/queries';
import { operation } from '../operation';
import { pathOfPage } from '../../store/page-argument';

export const resurface = operation({
  description: 'Get review questions on the claims that are due to be seen again.',
  schema: z.object({ count: z.int().min(1).max(100).default(5) }),
  run: ({ count }, { session }) => ({ questions: questionsDue(session.wiki, count) }),
});

export const record_recall = operation({
  description: 'Note whether the user knew the answer to a review question. It sets when the claim comes up again.',
  schema: z.object({ claim: z.string(), remembered: z.boolean() }),
  writes: true,
  async run(recall, { session: { wiki } }) {
    if (!findClaim(wiki.db, recall.claim)) throw new IbidError('not_found', `There is no claim “${recall.claim}”.`);
    await wiki.records.add<Recall>(RECALL, recall);
  },
});

export const discover = operation({
  description: 'Find gaps in the wiki, and pairs of unlinked pages that name the same things.',
  schema: z.object({ limit: z.int().min(1).max(100).default(8) }),
  run: ({ limit }, { session }) => findGapsAndBridges(session.wiki, limit),
});

export const red_team = operation({
  description: 'Have the review model argue against the most confident claims. No page changes.',
  schema: z.object({ page: z.string().optional(), count: z.int().min(1).max(100).default(10) }),
  writes: true,
  run: ({ page, count }, { session: { wiki } }) =>
    wiki.jobs.run<RedTeamReport>('red-team', 'Red team', { page: page && pathOfPage(wiki.db, page), count }),
});

export const model_checks = operation({
  description: "Count the pages that are due for adversarial review, and read the red team's last report.",
  schema: z.object({}),
  run: async (_args, { session: { wiki } }) => ({
    reviewsAfterCompile: !!(await wiki.preferences.get<boolean>(REVIEW_AFTER_COMPILE)),
    pagesDue: pagesDueForReview(wiki.db).length,
    redTeam: wiki.records.list<RedTeamReport>(RED_TEAM).at(-1),
  }),
});

export const consensus = operation({
  description: 'Put one question to the models of all roles and any others named, and show where they differ.',
  schema: z.object({ question: z.string().trim().min(1).max(2000), models: z.array(modelChoice).max(8).default([]) }),
  writes: true,
  userOnly: true,
  run: (input, { session }) => session.wiki.jobs.run<Consensus>('consensus', 'Consensus', input),
});

export const set_auto_review = operation({
  description: 'Say whether, in this browser, each compile is followed by an adversarial review of the changed pages.',
  schema: z.object({ enabled: z.boolean() }),
  userOnly: true,
  run: ({ enabled }, { session }) => session.host.preferences.set(REVIEW_AFTER_COMPILE, enabled),
});
