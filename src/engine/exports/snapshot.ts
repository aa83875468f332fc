/** The part of a wiki that an export shows, read once for every format. */
import pLimit from 'p-limit';
import { groupBy, unique } from '../collections';
import { LAYOUT } from '../folder/layout';
import { baseName, directoryOf, extensionOf, isMarkdown, resolvePath } from '../folder/paths';
import { walk } from '../folder/walk';
import { listOf } from '../markdown/frontmatter';
import type { Link } from '../markdown/links';
import { type Page, parsePage } from '../markdown/page';
import type { DocumentRow } from '../store/documents';
import { claimsOnPage, DOCUMENT_COLUMNS, IS_LISTED, resolveLink } from '../store/queries';
import { redactCredentials } from '../text/secrets';
import { type ClaimDescription, claimDescriber } from '../trust/describe';
import type { Wiki } from '../wiki';

export interface ExportOptions {
  /** Only pages with one of these statuses. Archived pages are exported only if asked for here. */
  status?: string[];
  /** Whether the cited originals are copied along, where the format can hold them. */
  originals?: boolean;
}

export type ExportedClaim = ClaimDescription & { section: string; isBlock: boolean };

/** `to` is the path of an exported page or of an attachment, and is absent if the link leads to neither. */
export type ExportedLink = Link & { to?: string };

export interface ExportedPage extends DocumentRow {
  parsed: Page;
  tags: string[];
  claims: ExportedClaim[];
  links: ExportedLink[];
}

export interface Snapshot {
  wiki: Wiki;
  name: string;
  options: ExportOptions;
  pages: ExportedPage[];
  byPath: Map<string, ExportedPage>;
}

/** A format makes files, by their paths within its own folder. */
export type ExportFiles = Map<string, string | Blob>;

const PARALLEL_READS = 16;

/** Withheld and staged pages leave search and answers, and so they leave every export too. */
function documentsToExport({ db }: Wiki, status: string[] | undefined): DocumentRow[] {
  return db
    .all<DocumentRow>(
      `SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE ${IS_LISTED}
       AND (NOT hidden OR (status = 'archived' AND frontmatter ->> 'withheld' IS NOT 1))
       ORDER BY title COLLATE NOCASE, path`,
    )
    .filter(({ path }) => ![LAYOUT.candidates, LAYOUT.sources].some((directory) => path.startsWith(`${directory}/`)))
    .filter((row) => (status ? status.includes(row.status ?? 'none') : !row.hidden));
}

/** The folder is listed only if some link leads to no document. */
function attachmentFinder({ folder }: Wiki): (link: Link, from: string) => Promise<string | undefined> {
  let byName: Promise<Map<string, string[]>> | undefined;
  return async ({ target, style }, from) => {
    if (!extensionOf(target) && style === 'wiki') return undefined;
    byName ??= walk(folder).then((files) =>
      groupBy(
        files.map(({ path }) => path).filter((path) => !isMarkdown(path)),
        baseName,
      ),
    );
    const named = (await byName).get(baseName(target)) ?? [];
    const exact = named.find((path) => path === target || path === resolvePath(directoryOf(from), target));
    return exact ?? (style === 'wiki' ? named[0] : undefined);
  };
}

/** With `redacted`, text that looks like a credential is left out, for formats that are made to be published. */
export async function takeSnapshot(wiki: Wiki, options: ExportOptions, redacted: boolean): Promise<Snapshot> {
  const { db, folder } = wiki;
  const clean = (text: string): string => (redacted ? redactCredentials(text) : text);
  const rows = documentsToExport(wiki, options.status);
  const exported = new Set(rows.map(({ path }) => path));
  const describe = claimDescriber(db, wiki.now());

  const attachment = attachmentFinder(wiki);
  const read = async (row: DocumentRow): Promise<ExportedPage> => {
    const parsed = parsePage(row.path, clean((await (await folder.read(row.path))?.text()) ?? ''));
    const targetOf = async (link: Link): Promise<string | undefined> => {
      const path = resolveLink(db, link.target, row.path)?.path;
      return path && exported.has(path) ? path : path ? undefined : attachment(link, row.path);
    };
    return {
      ...row,
      title: clean(row.title),
      summary: clean(row.summary.replace(/%%[^]*?(%%|$)/g, '').trim()),
      parsed,
      tags: listOf(parsed.frontmatter.data.tags),
      claims: claimsOnPage(db, row.path).map((claim) => ({
        ...describe(claim),
        section: claim.section,
        isBlock: claim.isBlock,
      })),
      links: await Promise.all(parsed.links.map(async (link) => ({ ...link, to: await targetOf(link) }))),
    };
  };
  const pages = await pLimit(PARALLEL_READS).map(rows, read);
  return { wiki, name: folder.name, options, pages, byPath: new Map(pages.map((page) => [page.path, page])) };
}

export function linkedPages({ byPath }: Snapshot, page: ExportedPage): string[] {
  return unique(page.links.flatMap(({ to }) => (to && to !== page.path && byPath.has(to) ? to : [])));
}

export function attachmentsOf({ pages, byPath }: Snapshot): string[] {
  return unique(pages.flatMap(({ links }) => links.flatMap(({ to }) => (to && !byPath.has(to) ? to : []))));
}

export function citedSources({ pages }: Snapshot): string[] {
  return unique(pages.flatMap(({ parsed }) => [...parsed.citations.values()].map(({ source }) => source)));
}

/** Copies files of the folder into an export. A page may name any path, so hidden and other pages' files stay. */
export async function copyInto(
  files: ExportFiles,
  { wiki }: Snapshot,
  paths: string[],
  placeOf: (path: string) => string = (path) => path,
): Promise<void> {
  for (const path of paths) {
    const isPage =
      wiki.db.one(`SELECT 1 FROM documents WHERE path = ? AND kind != 'source'`, path) &&
      !path.startsWith(`${LAYOUT.sources}/`);
    const file = isPage || /(^|\/)\./.test(path) ? undefined : await wiki.folder.read(path);
    if (file) files.set(placeOf(path), file);
  }
}

/** How a claim is marked wherever it is served. */
export function markOf({ disputed, superseded }: Pick<ExportedClaim, 'disputed' | 'superseded'>): string | undefined {
  return disputed ? 'disputed' : superseded ? 'superseded' : undefined;
}
