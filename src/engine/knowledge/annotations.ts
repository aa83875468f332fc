/** Notes on web addresses: one for each address, with what it concerns. Nothing here fetches anything. */
import { freePagePath } from '../changes/page-paths';
import { unique } from '../collections';
import { IbidError } from '../errors';
import { withoutExtension } from '../folder/paths';
import { slugOf } from '../folder/safe-names';
import { listOf, setFrontmatter, textOf } from '../markdown/frontmatter';
import { inert } from '../markdown/inert';
import { splice } from '../markdown/splice';
import { addressKey, isWebAddress } from '../sources/web/address';
import type { Database } from '../store/database';
import { resolveLink } from '../store/queries';
import { foldSpace } from '../text/words';
import { today, type Wiki } from '../wiki';
import { documentNamed, inertProse, passagesOfNote, textUnder, withSection } from './notes';
import { editablePage } from './page-files';

const REFERENCES = 'wiki/references';
const SUMMARY = /^summary$/i;

export interface Annotation {
  id: number;
  path: string;
  title: string;
  url: string;
  summary: string;
  tags: string[];
  pages: string[];
  /** Things that have no page, such as `src/billing.ts:charge`. */
  entities: string[];
}

export interface AnnotationFields {
  url: string;
  summary: string;
  title?: string;
  tags?: string[];
  pages?: string[];
  entities?: string[];
  /** Whether the lists take the place of the note's own, and are not added to them. */
  replace?: boolean;
}

/** A name may hold a comma, so only a list is read as several. */
const namesIn = (value: unknown): string[] => listOf([value].flat());

export function listAnnotations(db: Database): Annotation[] {
  const notes = db.all<{ id: number; path: string; title: string; summary: string; frontmatter: string }>(
    `SELECT id, path, title, summary, frontmatter FROM documents
     WHERE type = 'reference' AND kind = 'note' AND NOT hidden ORDER BY title COLLATE NOCASE`,
  );
  return notes.flatMap(({ frontmatter, ...note }) => {
    const data = JSON.parse(frontmatter) as Record<string, unknown>;
    const url = textOf(data.url) ?? '';
    if (!isWebAddress(url)) return [];
    const pageOf = (link: string): string | never[] =>
      resolveLink(db, link.replace(/^\[\[|(\|.*)?\]\]$/g, ''), note.path)?.path ?? [];
    return {
      ...note,
      url,
      summary: textUnder(passagesOfNote(db, note.id), SUMMARY) || note.summary,
      tags: listOf(data.tags),
      pages: namesIn(data.pages).flatMap(pageOf),
      entities: namesIn(data.entities),
    };
  });
}

export async function annotate(
  wiki: Wiki,
  { summary, title, tags = [], pages = [], entities = [], replace, ...given }: AnnotationFields,
  actor: string,
): Promise<{ path: string; change: string }> {
  const url = new URL(given.url);
  if (url.username || url.password)
    throw new IbidError('invalid_arguments', 'Take the user name and password out of the address.');
  const shortAddress = (url.host + url.pathname).replace(/^www\.|\/$/g, '');
  const resolved = pages.map((name) => ({ name, page: documentNamed(wiki.db, name) }));
  const lists = {
    tags,
    pages: resolved.flatMap(({ page }) => (page ? `[[${withoutExtension(page.path)}]]` : [])),
    entities: [...entities, ...resolved.flatMap(({ name, page }) => (page ? [] : name))],
  };
  let path = '';
  const change = await wiki.writer.change({ reason: `Annotate ${shortAddress}`, actor }, async (workspace) => {
    const known = listAnnotations(wiki.db).find((note) => addressKey(note.url) === addressKey(url.href));
    path = known?.path ?? (await freePagePath(wiki.db, workspace, `${REFERENCES}/${slugOf(title ?? shortAddress)}.md`));
    if ((await workspace.text(path)) === null) {
      const frontmatter = { title: title ?? shortAddress, type: 'reference', url: url.href, created: today(wiki) };
      await workspace.setText(
        path,
        setFrontmatter(`# ${inert(frontmatter.title)}\n\n## Summary\n\n## Address\n\n<${url.href}>\n`, frontmatter),
      );
    }
    const page = await editablePage(workspace, path);
    const heading = page.blocks.find(({ level }) => level === 1);
    if (title && heading) await workspace.setText(path, splice(page.text, [{ ...heading, insert: inert(title) }]));
    const merged = Object.entries(lists).map(([key, added]): [string, string[] | undefined] => {
      const own = (key === 'tags' ? listOf : namesIn)(page.frontmatter.data[key]);
      const list = unique(replace ? added : [...own, ...added]);
      return [key, list.length > 0 ? list : undefined];
    });
    // A summary that comes back as it was read keeps the markup that the user has given it.
    const titled = await workspace.page(path);
    const isSame = known && foldSpace(known.summary) === foldSpace(summary);
    const text = isSame ? titled.text : withSection(titled, SUMMARY, 'Summary', inertProse(summary));
    const values = { ...(title && { title }), ...Object.fromEntries(merged), updated: today(wiki) };
    await workspace.setText(path, setFrontmatter(text, values));
  });
  return { path, change };
}
