import { unique } from '../../collections';
import { lint } from '../../lint/lint';
import { wikilink } from '../../markdown/links';
import { SEE_ALSO, sectionAdditions } from '../../markdown/page-edits';
import { splice } from '../../markdown/splice';
import { rank, queryTerms } from '../../search/terms';
import { findDocument, linkNameOf } from '../../store/queries';
import { foldCase } from '../../text/words';
import { findingsOn, messagesOf, pagesOf, type PageTarget } from '../findings';
import { numbered, pageLine, pick } from '../items';
import { ACTOR, type Brief, defineWorkflow, type Step } from '../workflow';

const CANDIDATES = 5;

async function open({ wiki, target, explain }: Step<PageTarget>): Promise<Brief | string> {
  const { db } = wiki;
  const nearest = (query: string): string[] =>
    rank(db, 'document', queryTerms(query), CANDIDATES * 4).flatMap(({ row }) =>
      db.column<string>(`SELECT path FROM documents WHERE id = ? AND kind != 'source' AND NOT is_reserved`, row),
    );
  const suggested = (await findingsOn(wiki, target.page, ['orphan'])).flatMap((finding) => finding.target ?? []);
  const candidates = unique([
    ...suggested,
    ...nearest(target.title),
    ...nearest(findDocument(db, target.page)?.summary ?? ''),
  ])
    .filter((path) => path !== target.page)
    .slice(0, CANDIDATES);
  if (candidates.length === 0) return 'No other page has anything in common with it. Link it by hand, or archive it.';
  const texts = await Promise.all(candidates.map(async (path) => (await wiki.folder.read(path))?.text() ?? ''));
  const naming = texts.findIndex((text) => foldCase(text).includes(foldCase(target.title)));

  return {
    opening: `No page links to: ${pageLine(db, target.page)}\n\nPages:\n${numbered(candidates.map((path) => pageLine(db, path)))}`,
    tools: {
      link_from: {
        description: 'link to it from the page whose readers would most want it. item: that page.',
        async run({ item }) {
          const from = pick(candidates, item);
          const markdown = `- ${wikilink(linkNameOf(db, target.page, from), target.title)}`;
          explain(item === naming + 1 ? `${from} names it.` : `${from} is on a related subject.`);
          await wiki.writer.change({ reason: `Link to ${target.title}`, actor: ACTOR }, (workspace) =>
            workspace.editPage(from, (page) =>
              splice(page.text, sectionAdditions(page, [{ heading: SEE_ALSO, markdown }])),
            ),
          );
          return 'The link is written.';
        },
      },
    },
    routine: naming < 0 ? [] : [{ tool: 'link_from', item: naming + 1 }],
    guesses: candidates.map((_path, index) => ({ tool: 'link_from', item: index + 1 })),
  };
}

export const workflow = defineWorkflow<PageTarget>({
  title: 'Link orphan pages',
  description: 'Links each page that nothing links to from the page that is closest to it.',
  phrases: /(?:fix|link|resolve|connect) (?:up )?(?:the |all |my |any )*orphan(?:s|(?:ed)? pages?)?/,
  find: async (wiki, { page }) => pagesOf(wiki, await lint(wiki, { page, rules: ['orphan'] })),
  approaches: [{ name: 'link', prompt: 'You find a place in a wiki for a page that no other page links to.', open }],
  remaining: async (wiki, { page }) => messagesOf(await findingsOn(wiki, page, ['orphan'])),
});
