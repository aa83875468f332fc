/** `index.md`, `overview.md` and `log.md`. Each follows from the wiki's state alone, so an undo restores it too. */
import { groupBy } from '../collections';
import { hasCode } from '../errors';
import { readExactText } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { relativePath, withoutExtension } from '../folder/paths';
import { encodePath } from '../markdown/citations';
import { setGenerated } from '../markdown/generated';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import type { Database } from '../store/database';
import type { DocumentRow } from '../store/documents';
import { DOCUMENT_COLUMNS } from '../store/queries';
import { listSources } from '../store/sources';
import { plural, truncate } from '../text/words';
import type { Wiki } from '../wiki';

type IndexedPage = DocumentRow & { category: string | null };

const MAIN_PAGES = 12;
const LISTED_SOURCES = 50;
const LOGGED_CHANGES = 200;

const link = ({ path, title }: DocumentRow): string => wikilink(withoutExtension(path).replace(/^wiki\//, ''), title);
const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`## ${inert(heading)}`, lines.join('\n')] : [];

function indexOf(pages: IndexedPage[]): string[] {
  const types = [...groupBy(pages, ({ category, type }) => category || type || 'other')].sort(([a], [b]) =>
    a.localeCompare(b),
  );
  const entry = (page: DocumentRow): string => `- ${link(page)}: ${inert(truncate(page.summary, 140))}`;
  return types.flatMap(([type, group]) => section(type[0]!.toUpperCase() + type.slice(1), group.map(entry)));
}

function overviewOf(db: Database, pages: DocumentRow[]): string[] {
  if (pages.length === 0) return [];
  const main = db.all<DocumentRow>(
    `SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE kind = 'page' AND NOT hidden
     ORDER BY (SELECT count(*) FROM claims WHERE document = d.id) DESC, path LIMIT ${MAIN_PAGES}`,
  );
  const sources = listSources(db).filter(({ compiled }) => compiled);
  const sourceLine = ({ path, facts }: (typeof sources)[number]): string =>
    `- [${inert(facts.title)}](${encodePath(relativePath(LAYOUT.pages, path))})`;
  return [
    `This wiki has ${plural(pages.length, 'page')}, compiled from ${plural(sources.length, 'source')}. The [[index]] lists them all.`,
    ...section(
      'Main subjects',
      main.map((page) => `- ${link(page)}: ${inert(page.summary)}`),
    ),
    ...section(
      'Where sources disagree',
      pages.filter(({ status }) => status === 'contradicted').map((page) => `- ${link(page)}`),
    ),
    ...section('Latest sources', sources.slice(-LISTED_SOURCES).reverse().map(sourceLine)),
  ];
}

function logOf(db: Database): string[] {
  const changes = db.all<{ at: string; reason: string; files: number }>(
    `SELECT at, reason, (SELECT count(*) FROM edits WHERE change = id) AS files FROM changes
     WHERE NOT undone AND undoes = '[]' ORDER BY id DESC LIMIT ${LOGGED_CHANGES}`,
  );
  const entry = ({ at, reason, files }: (typeof changes)[number]): string =>
    `- ${at.slice(11, 16)} UTC: ${inert(reason)}${files > 0 ? ` (${plural(files, 'file')})` : ''}`;
  return [...groupBy(changes, ({ at }) => at.slice(0, 10))].flatMap(([day, group]) => section(day, group.map(entry)));
}

export async function refreshGeneratedPages({
  folder,
  db,
  indexer,
}: Pick<Wiki, 'folder' | 'db' | 'indexer'>): Promise<void> {
  const pages = db.all<IndexedPage>(`SELECT ${DOCUMENT_COLUMNS}, CAST(frontmatter ->> 'category' AS TEXT) AS category
     FROM documents d WHERE kind = 'page' AND NOT hidden ORDER BY title COLLATE NOCASE, path`);
  const contents = {
    [LAYOUT.index]: indexOf(pages),
    [LAYOUT.overview]: overviewOf(db, pages),
    [LAYOUT.log]: logOf(db),
  };
  const refresh = async ([path, blocks]: [string, string[]]): Promise<void> => {
    const markdown = blocks.join('\n\n');
    const current = await readExactText(folder, path);
    const text = setGenerated(current, markdown, db.getState<string>(path) ?? '');
    if (text === current) return;
    await (text === null ? folder.remove(path) : folder.write(path, text));
    db.setState(path, markdown);
  };
  // A file of the user's that Ibid cannot edit safely is left alone, and holds up no commit.
  const unlessUneditable = (error: unknown): void => {
    if (!hasCode(error, 'not_utf8')) throw error;
  };
  await Promise.all(Object.entries(contents).map((entry) => refresh(entry).catch(unlessUneditable)));
  await indexer.refresh(Object.keys(contents));
}
