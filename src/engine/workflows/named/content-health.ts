import { lint } from '../../lint/lint';
import { claimsOnPage, claimsWhere } from '../../store/queries';
import { plural, truncate } from '../../text/words';
import { claimDescriber } from '../../trust/describe';
import { lintFixing } from '../findings';
import { defineWorkflow } from '../workflow';

const WEAKEST = 5;

export const workflow = defineWorkflow({
  title: 'Check content health',
  description:
    'Mends claims that no longer match their evidence, and duplicate or empty sections. Then it reports the weakest claims.',
  phrases: /(?:check|fix) (?:the |my )?(?:wiki(?:['’]s)? |content )health|health check|check the health/,
  ...lintFixing('Mend the content of', ['unsupported-claim', 'duplicate-section', 'empty-section']),
  appliesTo: ({ db }, page) => claimsOnPage(db, page).length > 0,
  async report(wiki, { page }) {
    const { db } = wiki;
    const claims = (page ? claimsOnPage(db, page) : claimsWhere(db, 'TRUE')).map(claimDescriber(db, wiki.now()));
    const weak = claims
      .filter(({ level, superseded }) => level === 'low' && !superseded)
      .sort((a, b) => a.confidence - b.confidence);
    const count = async (rule: 'uncited-text' | 'stale-source' | 'unread-source'): Promise<string> =>
      `${rule}: ${(await lint(wiki, { page, rules: [rule] })).length}`;
    const others = await Promise.all((['uncited-text', 'stale-source', 'unread-source'] as const).map(count));
    return [
      `Of ${plural(claims.length, 'claim')}, low in confidence: ${weak.length}, disputed: ${claims.filter(({ disputed }) => disputed).length}.`,
      ...weak.slice(0, WEAKEST).map(({ text, reasons }) => {
        const why = reasons.find(({ effect }) => effect === 'lowers')?.text ?? '';
        return `    “${truncate(text, 120)}” ${why}`;
      }),
      `Left for you, by lint rule: ${others.join(', ')}.`,
    ];
  },
});
