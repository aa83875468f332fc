import { z } from 'zod';
import { IbidError } from '../../errors';
import { checkedPath, isMarkdown } from '../../folder/paths';
import { parsePage } from '../../markdown/page';
import { type DocumentRow, titleOf } from '../../store/documents';
import { backlinks, DOCUMENT_COLUMNS, resolveLink } from '../../store/queries';
import { claimDescriber } from '../../trust/describe';
import { operation } from '../operation';

export const list_pages = operation({
  description: "List the wiki's compiled pages and the folder's other notes, by title.",
  schema: z.object({ limit: z.int().positive().default(100_000), offset: z.int().nonnegative().default(0) }),
  run: ({ limit, offset }, { session }) => ({
    pages: session.wiki.db.all<DocumentRow>(
      `SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE kind != 'source' AND NOT is_reserved
       ORDER BY kind DESC, title COLLATE NOCASE LIMIT ? OFFSET ?`,
      limit,
      offset,
    ),
  }),
});

export const read_page = operation({
  description: 'Read a page or note, with its claims, links and backlinks.',
  schema: z.object({ path: z.string() }),
  async run(args, { session: { wiki } }) {
    const path = checkedPath(args.path);
    const file = isMarkdown(path) ? await wiki.folder.read(path) : undefined;
    if (!file) throw new IbidError('not_found', `There is no page at ${path}.`);
    const page = parsePage(path, await file.text());
    const describe = claimDescriber(wiki.db);
    const target = (link: { target: string }): Pick<DocumentRow, 'path' | 'kind'> | undefined => {
      const found = resolveLink(wiki.db, link.target, path);
      return found && { path: found.path, kind: found.kind };
    };
    return {
      path,
      title: titleOf(page),
      text: page.text,
      frontmatter: page.frontmatter,
      claims: page.claims.map((claim) => {
        const { start, end, markers, isBlock } = claim;
        return {
          ...describe({ ...claim, page: path, wording: claim.markdown, evidence: claim.citations }),
          start,
          end,
          markers,
          isBlock,
        };
      }),
      citationLines: [...page.citations.values()].map(({ start, end }) => ({ start, end })),
      links: page.links.map((link) => ({ ...link, found: target(link) })),
      backlinks: backlinks(wiki.db, path).map(({ path: from, title }) => ({ path: from, title })),
    };
  },
});

export const read_file = operation({
  description: 'Get a file of the folder, such as an original or an image, as a File.',
  schema: z.object({ path: z.string() }),
  userOnly: true,
  async run({ path }, { session }) {
    const file = await session.wiki.folder.read(checkedPath(path));
    if (!file) throw new IbidError('not_found', `${path} is missing from the folder.`);
    return { file };
  },
});
