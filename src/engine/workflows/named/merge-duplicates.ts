import { lint } from '../../lint/lint';
import { claimsOnPage, findDocument } from '../../store/queries';
import { clipToTokens } from '../../text/tokens';
import { pageTarget } from '../findings';
import { numbered, pick } from '../items';
import { mergePages } from '../merge-pages';
import { ACTOR, type Brief, defineWorkflow, type Step, type Target } from '../workflow';

interface Twins extends Target {
  pages: [string, string];
}

function open({ wiki, target: { pages }, explain }: Step<Twins>): Brief {
  const claims = pages.map((path) => claimsOnPage(wiki.db, path).map(({ text }) => text));
  const fuller = claims[1]!.length > claims[0]!.length ? 2 : 1;
  const lineOf = (path: string, index: number): string =>
    `${pageTarget(wiki, path).title}: ${clipToTokens(claims[index]!.join(' '), 300)}`;
  return {
    opening: `Pages:\n${numbered(pages.map(lineOf))}`,
    tools: {
      merge_into: {
        description: 'merge the two. item: the page that stays, whose title names the subject better.',
        async run({ item }) {
          const into = pick(pages, item);
          const from = pick(pages, 3 - item);
          explain(`${from} goes. Its text and evidence move, its names become aliases, and links to it follow.`);
          await mergePages(wiki, from, into, ACTOR);
          return 'They are merged.';
        },
      },
    },
    guesses: [fuller, 3 - fuller].map((item) => ({ tool: 'merge_into', item })),
  };
}

export const workflow = defineWorkflow<Twins>({
  title: 'Merge duplicate pages',
  description: 'Merges pages that are about the same thing, keeping their aliases, links and evidence.',
  phrases: /(?:merge|fix|combine|remove) (?:the |all |my |any )*duplicate(?:s|d? pages?)?|de-?duplicate(?: the wiki)?/,
  async find(wiki, { page }) {
    const pairs = (await lint(wiki, { page, rules: ['duplicate-page'] })).map((finding): Twins => {
      const pages = [finding.page, finding.target!].sort() as Twins['pages'];
      return { pages, title: pages.map((path) => pageTarget(wiki, path).title).join(' and ') };
    });
    return [...new Map(pairs.map((pair) => [pair.pages.join(), pair])).values()];
  },
  approaches: [{ name: 'merge', prompt: 'You merge two wiki pages that are about the same thing.', open }],
  remaining: ({ db }, { pages }) =>
    pages.every((path) => findDocument(db, path)) ? ['Both pages are still there.'] : [],
});
