import { z } from 'zod';
import { IbidError } from '../../errors';
import { baseName, checkedPath, directoryOf, resolvePath } from '../../folder/paths';
import { readByName } from '../../folder/read-by-name';
import { linkKey } from '../../markdown/links';
import { pageView } from '../../knowledge/page-view';
import { linkedFrom } from '../../store/graph';
import type { DocumentRow } from '../../store/documents';
import { backlinks, DOCUMENT_COLUMNS, findDocument, IS_LISTED, linkNameOf, resolveLink } from '../../store/queries';
import { readNote } from '../../store/read-note';
import { operation } from '../operation';

const LISTED = `documents d WHERE ${IS_LISTED}`;

export const list_pages = operation({
  description: "List the wiki's compiled pages and the folder's other notes, by title.",
  schema: z.object({ limit: z.int().positive().default(100_000), offset: z.int().nonnegative().default(0) }),
  run: ({ limit, offset }, { session }) => ({
    pages: session.wiki.db.all<DocumentRow>(
      `SELECT ${DOCUMENT_COLUMNS} FROM ${LISTED} ORDER BY kind DESC, title COLLATE NOCASE LIMIT ? OFFSET ?`,
      limit,
      offset,
    ),
    offset,
    total: session.wiki.db.value<number>(`SELECT count(*) FROM ${LISTED}`)!,
  }),
});

export const find_pages = operation({
  description: 'Find pages and notes by part of a title, alias or file name. Each comes with the name to link it by.',
  schema: z.object({ name: z.string(), limit: z.int().positive().default(12) }),
  run({ name, limit }, { session }) {
    const { db } = session.wiki;
    const found = db.all<DocumentRow>(
      `SELECT ${DOCUMENT_COLUMNS} FROM (
         SELECT document, min(instr(link, ?1) * 1000 + length(link)) AS distance FROM names
         WHERE rank > 0 AND instr(link, ?1) GROUP BY document
       ) JOIN documents d ON d.id = document WHERE kind IN ('page', 'note') ORDER BY is_reserved, distance, path LIMIT ?2`,
      linkKey(name),
      limit,
    );
    return { pages: found.map((page) => ({ ...page, link: linkNameOf(db, page.path) })) };
  },
});

export const resolve_link = operation({
  description: 'Find the page, note or source that a link names, with its summary.',
  schema: z.object({ target: z.string(), from: z.string().default('') }),
  run({ target, from }, { session }) {
    const { db } = session.wiki;
    // A page that was renamed, or whose renaming was undone, is also found by its other path.
    const otherPaths = `SELECT iif(page = ?1, data ->> 'to', page) FROM events
      WHERE type = 'vacated' AND data ->> 'to' IS NOT NULL AND ?1 IN (page, data ->> 'to') ORDER BY position DESC`;
    const moved = (): DocumentRow | undefined =>
      db
        .column<string>(otherPaths, target)
        .map((path) => findDocument(db, path))
        .find(Boolean);
    return { found: findDocument(db, target) ?? moved() ?? resolveLink(db, target, from) };
  },
});

export const read_page = operation({
  description: 'Read a page or note, with its claims, links and backlinks.',
  schema: z.object({ path: z.string(), withBacklinks: z.boolean().default(true) }),
  async run(args, { session: { wiki } }) {
    const path = checkedPath(args.path);
    return pageView(wiki, path, await readNote(wiki.folder, path), args.withBacklinks);
  },
});

export const preview_markdown = operation({
  description: 'Read any Markdown as if it were the page at a path. Nothing is written.',
  schema: z.object({ text: z.string(), path: z.string().default('wiki/preview.md') }),
  run: ({ text, path }, { session }) => pageView(session.wiki, checkedPath(path), text, false),
});

export const list_links = operation({
  description: 'List the pages that link to a page, and those that it links to.',
  schema: z.object({ path: z.string(), limit: z.int().positive().default(100) }),
  run({ path, limit }, { session }) {
    const [from, to] = [backlinks(session.wiki.db, path), linkedFrom(session.wiki.db, path)];
    const more = Math.max(0, from.length - limit) + Math.max(0, to.length - limit);
    return { from: from.slice(0, limit), to: to.slice(0, limit), more };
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

export const read_attachment = operation({
  description:
    'Get a file that a page embeds: beside the page, from the root, or by its name anywhere, as Obsidian does.',
  schema: z.object({ target: z.string(), from: z.string() }),
  userOnly: true,
  async run({ target, from }, { session }) {
    const { folder } = session.wiki;
    for (const path of [resolvePath(directoryOf(from), target), resolvePath('', target)]) {
      const file = path && (await folder.read(checkedPath(path)));
      if (file) return { file };
    }
    const file = await readByName(folder, baseName(target));
    if (!file) throw new IbidError('not_found', `${target} is missing from the folder.`);
    return { file };
  },
});
