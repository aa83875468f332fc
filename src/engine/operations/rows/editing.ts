import { z } from 'zod';
import { IbidError } from '../../errors';
import { readExactText } from '../../folder/folder';
import { checkedPath } from '../../folder/paths';
import { createPage, deletePage, editablePath, renamePage } from '../../knowledge/page-files';
import { bothMerges, savePage } from '../../knowledge/save-page';
import { SourceReading } from '../../sources/source-reading';
import { readSourceText } from '../../store/source-text';
import { findSource } from '../../store/sources';
import { foldSpace } from '../../text/words';
import { operation } from '../operation';

const title = z.string().trim().min(1).max(200).overwrite(foldSpace);

export const create_page = operation({
  description: 'Create a page of your own under wiki/.',
  schema: z.object({ title, type: z.string().optional(), text: z.string().default('').describe('Markdown') }),
  writes: true,
  run: (page, { session, actor }) => createPage(session.wiki, page, actor),
});

export const read_markdown = operation({
  description: "Read a page's exact text, for editing.",
  schema: z.object({ path: z.string() }),
  async run({ path }, { session: { wiki } }) {
    const text = await readExactText(wiki.folder, editablePath(wiki, path));
    if (text === null) throw new IbidError('not_found', `There is no page at ${path}.`);
    return { text };
  },
});

export const save_page = operation({
  description: "Save a page's text. Given the text that the edit began from, edits made since are merged in.",
  schema: z.object({
    path: z.string(),
    text: z.string(),
    base: z.string().optional(),
    continues: z
      .array(z.string().regex(/^[\w-]+$/))
      .default([])
      .describe('Earlier saves to undo with this one'),
  }),
  writes: true,
  run: (draft, { session, actor }) => savePage(session.wiki, draft, actor),
});

export const compare_edits = operation({
  description:
    "Merge a draft with its file both ways: once with the draft's side of each overlap, once with the file's.",
  schema: z.object({ path: z.string(), text: z.string(), base: z.string() }),
  async run({ path, text, base }, { session: { wiki } }) {
    const file = (await readExactText(wiki.folder, editablePath(wiki, path))) ?? base;
    return { file, ...bothMerges(base, text, file) };
  },
});

export const rename_page = operation({
  description: 'Give a page another title and file name. Links to it follow.',
  schema: z.object({ path: z.string(), title }),
  writes: true,
  run: (args, { session, actor }) => renamePage(session.wiki, args.path, args.title, actor),
});

export const delete_page = operation({
  description: 'Delete a page. It can be undone.',
  schema: z.object({ path: z.string() }),
  writes: true,
  run: async ({ path }, { session, actor }) => ({ change: await deletePage(session.wiki, path, actor) }),
});

export const cite_passage = operation({
  description: "Get the evidence for the whole sentences that a range of a source's extracted text touches.",
  schema: z.object({ source: z.string(), start: z.int().nonnegative(), end: z.int().nonnegative() }),
  async run({ source: path, start, end }, { session: { wiki } }) {
    const source = findSource(wiki.db, checkedPath(path));
    if (!source) throw new IbidError('not_found', `${path} is not a source of this wiki.`);
    const reading = new SourceReading(source, await readSourceText(wiki.folder, source.text));
    const touched = reading.sentences.filter((sentence) => sentence.start < end && start < sentence.end);
    if (touched.length === 0)
      throw new IbidError('nothing_to_cite', 'Select part of a sentence. A heading cannot be cited.');
    return { evidence: reading.cite(touched) };
  },
});
