/** An Open Knowledge Format bundle. Citations keep Ibid's form, so the bundle's claims are read when it is opened. */
import { baseName, isMarkdown, withoutExtension } from '../../folder/paths';
import { freePath } from '../../folder/safe-names';
import { encodePath, formatCitation } from '../../markdown/citations';
import { listOf, setFrontmatter, textOf } from '../../markdown/frontmatter';
import { inert } from '../../markdown/inert';
import { contentsOf } from '../contents';
import { citationLine, hrefFrom, portableBody } from '../portable';
import { attachmentsOf, citedSources, copyInto, type ExportedPage, type ExportFiles, type Snapshot } from '../snapshot';

const STATUSES = new Map([
  ['draft', 'draft'],
  ['proposed', 'draft'],
  ['archived', 'deprecated'],
  ['deprecated', 'deprecated'],
  ['superseded', 'deprecated'],
  ['rejected', 'deprecated'],
]);

/** Every `.md` file of a bundle must be a concept, which an original is not. */
const originalPlace = (path: string): string => (isMarkdown(path) ? `${path}.txt` : path);

export async function render(snapshot: Snapshot): Promise<ExportFiles> {
  const { byPath, options } = snapshot;
  const hasOriginals = options.originals !== false;
  const placeOf = (path: string): string => {
    if (!byPath.has(path)) return path;
    const wanted = `${withoutExtension(path)}${/^(index|log)\./i.test(baseName(path)) ? '-page' : ''}.md`;
    return freePath(wanted, (other) => other !== path && byPath.has(other));
  };
  const concept = (page: ExportedPage): string => {
    const place = placeOf(page.path);
    const { data } = page.parsed.frontmatter;
    const body = portableBody(page, {
      link: (path) => hrefFrom(place, placeOf(path)),
      citation: (cited) =>
        hasOriginals ? formatCitation(place, { ...cited, source: originalPlace(cited.source) }) : citationLine(cited),
    });
    const sources = [...page.parsed.citations.values()].map(({ label, source, name }) => ({
      id: label,
      resource: hasOriginals ? `/${encodePath(originalPlace(source))}` : name,
      title: name,
    }));
    const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);
    return setFrontmatter(`# ${inert(page.title)}\n\n${body}\n`, {
      type: page.type ?? page.kind,
      title: page.title,
      description: page.summary || undefined,
      resource: textOf(data.url),
      tags: unlessEmpty(page.tags),
      status: STATUSES.get(page.status ?? '') ?? 'stable',
      sources: unlessEmpty(sources),
      'x-ibid-status': page.status ?? undefined,
      'x-ibid-confidence': textOf(data.confidence),
      'x-ibid-aliases': unlessEmpty(listOf(data.aliases)),
    });
  };
  const files: ExportFiles = new Map([
    ['index.md', `${contentsOf(snapshot, ({ path }) => encodePath(placeOf(path)), '#', ' - ')}\n`],
    ...snapshot.pages.map((page): [string, string] => [placeOf(page.path), concept(page)]),
  ]);
  await copyInto(
    files,
    snapshot,
    [...attachmentsOf(snapshot), ...(hasOriginals ? citedSources(snapshot) : [])],
    originalPlace,
  );
  return files;
}
