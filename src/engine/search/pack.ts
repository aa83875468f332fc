/** Context packs: the evidence for a goal that fits a budget, and a list of what did not. No model is called. */
import { groupBy, sum } from '../collections';
import { inert } from '../markdown/inert';
import { redactCredentials } from '../text/secrets';
import { estimateTokens } from '../text/tokens';
import { type ContextItem, fitToBudget } from './context';

export interface Pack {
  markdown: string;
  /** The estimated size of `markdown`, which is never over the budget. */
  tokens: number;
  /** The files with evidence that did not fit, best first, and how many tokens that evidence has. */
  omitted: { path: string; title: string; tokens: number }[];
  items: (Pick<ContextItem, 'path' | 'title' | 'section' | 'text' | 'claim' | 'mark' | 'scope' | 'role'> & {
    evidence: { source: string; quote: string }[];
  })[];
}

const MARKS = { disputed: '**Sources disagree:** ', superseded: '**Superseded:** ' };

function headingOf({ title, path, role }: ContextItem): string {
  return `## ${inert(title)} (${[path, role].flatMap((part) => (part ? inert(part) : [])).join('; ')})\n\n`;
}

function bodyOf({ text, claim, mark, scope, quotations }: ContextItem): string {
  const lines = (mark ? MARKS[mark] : '') + redactCredentials(text).split('\n').map(inert).join('\n');
  if (!claim) return `${lines}\n\n`;
  const cited = quotations.map(({ quote, name }) =>
    quote.includes(text) ? ` (${inert(name)})` : `\n  > “${inert(redactCredentials(quote))}” (${inert(name)})`,
  );
  return `- ${lines}${scope ? ` (scope: ${inert(scope)})` : ''}${cited.join('')}\n\n`;
}

function costOf(item: ContextItem, chosen: ContextItem[]): number {
  return estimateTokens((chosen.some(({ path }) => path === item.path) ? '' : headingOf(item)) + bodyOf(item));
}

export function packOf(candidates: ContextItem[], budget: number): Pack {
  const context = fitToBudget(candidates, budget, costOf);
  const byFile = (items: ContextItem[]): ContextItem[][] => [...groupBy(items, ({ path }) => path).values()];
  const omitted = byFile(context.omitted).map((items) => ({
    path: items[0]!.path,
    title: items[0]!.title,
    tokens: sum(items, (item) => estimateTokens(bodyOf(item))),
  }));
  let markdown = byFile(context.items)
    .map((items) => headingOf(items[0]!) + items.map(bodyOf).join(''))
    .join('');
  // The list of what was left out takes only the room that evidence could not use.
  for (const [index, { path }] of omitted.entries()) {
    const longer = `${markdown}${index === 0 ? 'Left out: ' : ', '}${inert(path)}`;
    if (estimateTokens(longer) > budget) break;
    markdown = longer;
  }
  const items = context.items.map(({ path, title, section, text, claim, mark, scope, role, quotations }) => {
    const evidence = claim ? quotations.map(({ source, quote }) => ({ source, quote })) : [];
    return { path, title, section, text, claim, mark, scope, role, evidence };
  });
  return { markdown: markdown.trimEnd(), tokens: estimateTokens(markdown.trimEnd()), omitted, items };
}
