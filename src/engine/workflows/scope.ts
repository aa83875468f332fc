/** What the user is shown before any model call. */
import type { ApprovalRequest } from '../jobs/approvals';
import { pricerFor } from '../models/prices';
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import type { Target, Workflow } from './workflow';

const LEAST_BUDGET = 30;
const CALLS_PER_TARGET = 10;
/** A target takes about two turns of the loop and one call of the judge. */
const USUAL = { input: 2400, output: 200 };

export function budgetFor(targets: Target[]): number {
  return Math.max(LEAST_BUDGET, targets.length * CALLS_PER_TARGET);
}

export async function scopeRequest(wiki: Wiki, workflow: Workflow, targets: Target[]): Promise<ApprovalRequest> {
  const choice = await wiki.models.settings.choiceFor('answer');
  const { estimate, altersPages = true } = workflow;
  const hasModel = choice.provider !== 'none';
  const forModel = targets.filter(({ needsNoModel }) => !needsNoModel).length;
  const asksModel = hasModel && forModel > 0 && workflow.approaches.some(({ prompt }) => prompt);
  const isPricedLater = hasModel && estimate === 'later';
  const usage = { input: USUAL.input * forModel, output: USUAL.output * forModel };
  const costs = [
    asksModel && { inputTokens: usage.input, outputTokens: usage.output, dollars: (await pricerFor(choice))(usage) },
    estimate !== 'later' && (await estimate?.(wiki, targets)),
  ].filter((cost) => !!cost);
  const cost = costs.reduce<NonNullable<ApprovalRequest['cost']>>(
    (total, { inputTokens, outputTokens, dollars }) => ({
      tokens: total.tokens + inputTokens + outputTokens,
      dollars: total.dollars === null || dollars === null ? null : total.dollars + dollars,
    }),
    { tokens: 0, dollars: 0 },
  );
  const detail = [
    workflow.description,
    workflow.consent,
    asksModel && `The model gets at most ${plural(budgetFor(targets), 'turn')}.`,
    isPricedLater && 'You are shown an estimate before the model is called.',
    altersPages && 'No page changes until you approve its diff.',
  ];
  return {
    title: `${workflow.title}?`,
    detail: detail.filter(Boolean).join(' '),
    items: targets.map(({ title }) => title),
    cost: isPricedLater ? undefined : cost,
  };
}
