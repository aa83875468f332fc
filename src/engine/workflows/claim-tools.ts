/** Tools that alter one claim, for the workflows that show a model numbered claims. */
import type { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { quoteInPlace } from '../sources/evidence';
import type { StoredClaim } from '../store/queries';
import { foldSpace } from '../text/words';
import { deleteClaim, quoteClaim, rewriteClaim } from '../trust/claim-edits';
import { namesAround } from '../trust/describe';
import { judge } from '../trust/judge';
import { faultsOf, readableQuote } from '../trust/revise';
import { pick } from './items';
import { revise } from './revise';
import type { Step, Tool } from './workflow';

const SURROUNDINGS = 500;

/** Both gates, as for any restatement: the check, and then the judge. A judge that fails has not said yes. */
async function assertSupported({ wiki, reviewer }: Step, claim: StoredClaim, sentence: string): Promise<void> {
  const context = namesAround(wiki.db, claim);
  const faults = faultsOf(sentence, claim.evidence, context);
  if (faults.length > 0) throw new IbidError('check_failed', `The check refused it: ${faults.join(' ')}`);
  const quotes = claim.evidence.map(readableQuote);
  if (quotes.includes(sentence)) return;
  const [verdict] = reviewer ? await judge(reviewer, [{ sentence, quotes, context }]) : [];
  if (!verdict) throw new IbidError('check_failed', 'The judge did not find that the quotes support it.');
}

export function claimTools(
  step: Step,
  claims: () => StoredClaim[],
  reason: string,
  afterwards: () => string,
): Record<'read_source' | 'rewrite' | 'quote' | 'remove', Tool> {
  const { db, folder } = step.wiki;
  const alter = async (why: string, build: (workspace: Workspace) => Promise<void>): Promise<string> => {
    await revise(step, reason, why, build);
    return afterwards();
  };
  return {
    read_source: {
      description: "read the source around a statement's quote. item: the statement.",
      async run({ item }) {
        const { title, before, match, after } = await quoteInPlace(folder, db, pick(pick(claims(), item).evidence, 1));
        return foldSpace(`${title}: ${before.slice(-SURROUNDINGS)}${match}${after.slice(0, SURROUNDINGS)}`);
      },
    },
    rewrite: {
      description:
        "reword a statement to say only what its quote says. item: the statement. text: one sentence, in the quote's words.",
      async run({ item, text }) {
        const claim = pick(claims(), item);
        const sentence = foldSpace(text);
        if (!sentence || sentence === claim.text) throw new IbidError('bad_call', 'Give a new sentence as text.');
        await assertSupported(step, claim, sentence);
        return alter(`A new wording for “${claim.text}” It passed the check against its quotes.`, (workspace) =>
          rewriteClaim(db, workspace, claim.id, sentence, step.model?.name),
        );
      },
    },
    quote: {
      description: "put a statement's own quote in its place. item: the statement.",
      run({ item }) {
        const { id, text, evidence } = pick(claims(), item);
        if (evidence.every((citation) => readableQuote(citation) === text))
          throw new IbidError('bad_call', 'It is a quotation already.');
        return alter(`The source's own words take the place of “${text}”`, (workspace) =>
          quoteClaim(db, workspace, id),
        );
      },
    },
    remove: {
      description: 'delete a statement that cannot be mended. item: the statement.',
      run({ item }) {
        const { id, text } = pick(claims(), item);
        return alter(`This is deleted, and can be restored: “${text}”`, (workspace) => deleteClaim(db, workspace, id));
      },
    },
  };
}
