import { IbidError } from '../../errors';
import { claimsOnPage } from '../../store/queries';
import { shareIn, termsOf } from '../../text/analyser';
import { editClaim } from '../../trust/claim-edits';
import { namesAround } from '../../trust/describe';
import { faultsOf } from '../../trust/revise';
import { claimTools } from '../claim-tools';
import { revise } from '../revise';
import { pageTarget } from '../findings';
import { numbered } from '../items';
import { type Brief, defineWorkflow, type Step, type Target } from '../workflow';

type Correction = Target & { page: string; text: string };

const SHOWN = 6;
const REPLACEMENT = /^(?:change|replace) [“"](.+)[”"] (?:to|with|by) [“"](.*)[”"]$/i;

/** The user's own words need no model, and are theirs: where the evidence lacks them, they are told so. */
async function replace(step: Step<Correction>, old: string, replacement: string): Promise<string> {
  const { db } = step.wiki;
  const { page, title } = step.target;
  const holding = claimsOnPage(db, page).filter(({ text }) => text.includes(old));
  if (holding.length === 0)
    throw new IbidError('not_found', `No cited sentence of ${title} has “${old}”. Use the editor.`);
  const edits = holding.map((claim) => ({ claim, text: claim.text.replaceAll(old, () => replacement) }));
  const faults = edits.flatMap(({ claim, text }) => faultsOf(text, claim.evidence, namesAround(db, claim)));
  const why = faults.length > 0 ? `The quotes do not support this, so lint will flag it. ${faults.join(' ')}` : '';
  await revise(step, `Correct ${title}`, `The wording becomes yours. ${why}`, async (workspace) => {
    for (const { claim, text } of edits) await editClaim(db, workspace, claim.id, text);
  });
  return 'It is corrected.';
}

function open(step: Step<Correction>): Brief | string {
  const { page, title, text } = step.target;
  const [, old, replacement = ''] = REPLACEMENT.exec(text) ?? [];
  if (old) {
    const run = (): Promise<string> => replace(step, old, replacement);
    return { tools: { replace: { description: "make the user's replacement.", run } }, routine: [{ tool: 'replace' }] };
  }
  if (!step.model) return `With no model, give the exact words: Correct ${title}: change "old words" to "new words"`;
  const terms = termsOf(text);
  const claims = claimsOnPage(step.wiki.db, page)
    .map((claim) => ({ claim, share: shareIn(terms, termsOf(claim.text)) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, SHOWN)
    .map(({ claim }) => claim);
  const lines = claims.map((claim) => `${claim.text} Quote: ${claim.evidence[0]?.quote ?? ''}`);
  return {
    opening: `The user's correction to ${title}: ${text}\n\nStatements:\n${numbered(lines)}`,
    tools: claimTools(
      step,
      () => claims,
      `Correct ${title}`,
      () => 'It is corrected.',
    ),
  };
}

export const workflow = defineWorkflow<Correction>({
  title: 'Correct a page',
  description: "A model's rewrite must pass the claim check. Words that you give in quotes are written as your own.",
  phrases:
    /(?:correct|fix|edit|update|(?:on|in)(?=[^:,]+[:,] (?:change|replace|remove|delete) )) (?<page>[^:,]+)[:,] (?<text>.+)/,
  find: (wiki, { page, text }) =>
    page && text ? [{ ...pageTarget(wiki, page), text, needsNoModel: REPLACEMENT.test(text) }] : [],
  approaches: [{ name: 'correct', prompt: "You apply a user's correction to one statement of a wiki page.", open }],
});
