import { rewritten } from '../../changes/move-page';
import { Workspace } from '../../changes/workspace';
import { baseName } from '../../folder/paths';
import { lint } from '../../lint/lint';
import { type Link, linkKey } from '../../markdown/links';
import type { Page } from '../../markdown/page';
import { plainText } from '../../markdown/plain';
import { type Splice, splice, wholeLines } from '../../markdown/splice';
import { linkNameOf } from '../../store/queries';
import { truncate } from '../../text/words';
import { findingsOn, messagesOf, pageTarget } from '../findings';
import { numbered, pageLine, pick } from '../items';
import { pagesSpeltLike } from '../similar';
import { ACTOR, type Brief, defineWorkflow, type Step, type Target } from '../workflow';

interface BrokenLink extends Target {
  page: string;
  link: string;
}

const CANDIDATES = 5;
const LIKELY = 0.6;

async function open({ wiki, target, explain }: Step<BrokenLink>): Promise<Brief> {
  const { db } = wiki;
  const isBroken = (link: Link): boolean => linkKey(link.target) === linkKey(target.link);
  const { text, links } = await new Workspace(wiki.folder).page(target.page);
  const line = wholeLines(text, links.find(isBroken) ?? { start: 0, end: 0 });
  const candidates = pagesSpeltLike(db, baseName(target.link), CANDIDATES).filter(({ path }) => path !== target.page);

  const mend = async (why: string, mended: (link: Link, page: Page) => Splice): Promise<string> => {
    explain(why);
    await wiki.writer.change({ reason: `Mend the link ${target.title}`, actor: ACTOR }, async (workspace) => {
      const page = await workspace.page(target.page);
      await workspace.setText(
        page.path,
        splice(
          page.text,
          page.links.filter(isBroken).map((link) => mended(link, page)),
        ),
      );
    });
    return 'The link is mended.';
  };
  const [best, second] = candidates.map(({ likeness }) => likeness);
  return {
    opening: `Broken link: ${target.link}
It stands in: ${truncate(plainText(text.slice(line.start, line.end)), 400)}

Pages:
${numbered(candidates.map(({ path }) => pageLine(db, path)))}`,
    tools: {
      relink: {
        description: 'point the link at the page that was meant. item: that page.',
        run({ item }) {
          const { path } = pick(candidates, item);
          return mend(`It will point at ${path}.`, (link, page) =>
            rewritten(
              page,
              { ...link, label: link.label ?? link.target },
              linkNameOf(db, path, page.path),
              { path, title: '' },
              { path, title: '' },
            ),
          );
        },
      },
      unlink: {
        description: 'keep the words and drop the link, if no page is the one that was meant.',
        run: () =>
          mend('No page fits, so the words stay and the link goes.', ({ start, end, label, target: name }) => ({
            start,
            end,
            insert: label ?? name,
          })),
      },
    },
    routine: best === 1 && second !== 1 ? [{ tool: 'relink', item: 1 }] : [],
    guesses: [
      ...candidates.flatMap(({ likeness }, index) => (likeness >= LIKELY ? { tool: 'relink', item: index + 1 } : [])),
      { tool: 'unlink' },
    ],
  };
}

export const workflow = defineWorkflow<BrokenLink>({
  title: 'Fix broken links',
  description: 'Points each link that leads nowhere at the page that was meant, or turns it into plain words.',
  phrases: /(?:fix|mend|repair|clean up) (?:the |all |my |any )*(?:broken |dead |dangling )?(?:wiki)?links?/,
  find: async (wiki, { page }) =>
    (await lint(wiki, { page, rules: ['dangling-link'] })).map((finding) => ({
      title: `“${finding.target}” on ${pageTarget(wiki, finding.page).title}`,
      page: finding.page,
      link: finding.target!,
    })),
  approaches: [{ name: 'relink', prompt: 'You mend a link in a wiki that points at no page.', open }],
  remaining: async (wiki, { page, link }) =>
    messagesOf((await findingsOn(wiki, page, ['dangling-link'])).filter(({ target }) => target === link)),
});
