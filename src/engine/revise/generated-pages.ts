/** `index.md`, `overview.md` and `log.md`. Each follows from the wiki's state alone, so an undo restores it too. */
import { regenerate } from '../changes/regenerate';
import { groupBy } from '../collections';
import { LAYOUT } from '../folder/layout';
import { relativePath } from '../folder/paths';
import { encodePath } from '../markdown/citations';
import { inert } from '../markdown/inert';
import type { Database } from '../store/database';
import { listSources } from '../store/sources';
import { plural } from '../text/words';
import type { Wiki } from '../wiki';
import { catalogueOf, type Entry } from './catalogue';

const MAIN_PAGES = 12;
const LISTED_SOURCES = 50;
const LOGGED_CHANGES = 200;

const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`## ${inert(heading)}`, lines.join('\n')] : [];

function indexOf(pages: readonly Entry[]): string[] {
  return [...groupBy(pages, ({ heading }) => heading)]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([heading, group]) =>
      section(
        heading[0]!.toUpperCase() + heading.slice(1),
        group.map(({ line }) => line),
      ),
    );
}

const indexes = new WeakMap<Database, { pages: readonly Entry[]; markdown: string }>();

/** Most changes alter no line of the index, which is megabytes long in a large wiki. */
function rememberedIndex(db: Database, pages: readonly Entry[]): string {
  const last = indexes.get(db);
  const isSame =
    last?.pages.length === pages.length &&
    last.pages.every(({ line, heading }, at) => line === pages[at]!.line && heading === pages[at]!.heading);
  indexes.set(db, { pages, markdown: isSame ? last.markdown : indexOf(pages).join('\n\n') });
  return indexes.get(db)!.markdown;
}

function overviewOf(db: Database, pages: readonly Entry[]): string[] {
  if (pages.length === 0) return [];
  const main = [...groupBy(pages, ({ claims }) => claims)]
    .sort(([a], [b]) => b - a)
    .flatMap(([, peers]) => peers.slice(0, MAIN_PAGES))
    .slice(0, MAIN_PAGES);
  const sources = listSources(db).filter(({ compiled }) => compiled);
  const sourceLine = ({ path, facts }: (typeof sources)[number]): string =>
    `- [${inert(facts.title)}](${encodePath(relativePath(LAYOUT.pages, path))})`;
  return [
    `This wiki has ${plural(pages.length, 'page')}, compiled from ${plural(sources.length, 'source')}. The [[index]] lists them all.`,
    ...section(
      'Main subjects',
      main.map(({ link, summary }) => `- ${link}: ${inert(summary)}`),
    ),
    ...section(
      'Where sources disagree',
      pages.filter(({ status }) => status === 'contradicted').map(({ link }) => `- ${link}`),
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

export async function refreshGeneratedPages(wiki: Pick<Wiki, 'folder' | 'db' | 'indexer'>): Promise<void> {
  const pages = catalogueOf(wiki.db);
  await Promise.all([
    regenerate(wiki, LAYOUT.index, rememberedIndex(wiki.db, pages)),
    regenerate(wiki, LAYOUT.overview, overviewOf(wiki.db, pages).join('\n\n')),
    regenerate(wiki, LAYOUT.log, logOf(wiki.db).join('\n\n')),
  ]);
}
