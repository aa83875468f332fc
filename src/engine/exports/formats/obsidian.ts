import { freePath } from '../../folder/safe-names';
import { encodePath } from '../../markdown/citations';
import { inert } from '../../markdown/inert';
import { wikilinkTo } from '../../markdown/retarget';
import { splice } from '../../markdown/splice';
import { withoutExtension } from '../../folder/paths';
import { contentsOf, summaryOf } from '../contents';
import { attachmentsOf, citedSources, copyInto, type ExportedPage, type ExportFiles, type Snapshot } from '../snapshot';

/** Obsidian follows file names and paths only, so a link by title or alias is given its path. */
function withFollowableLinks({ byPath }: Snapshot, { parsed, links }: ExportedPage): string {
  const splices = links.flatMap((link) => {
    const { start, end, style, target, to } = link;
    const path = to && byPath.has(to) ? withoutExtension(to) : undefined;
    if (style !== 'wiki' || !path || `/${path}`.toLowerCase().endsWith(`/${target.toLowerCase()}`)) return [];
    return { start, end, insert: wikilinkTo(parsed, link, path) };
  });
  return splice(parsed.text, splices);
}

export async function render(snapshot: Snapshot): Promise<ExportFiles> {
  const files: ExportFiles = new Map(snapshot.pages.map((page) => [page.path, withFollowableLinks(snapshot, page)]));
  const originals = snapshot.options.originals === false ? [] : citedSources(snapshot);
  await copyInto(files, snapshot, [...attachmentsOf(snapshot), ...originals]);
  const taken = new Set([...files.keys()].map((path) => path.toLowerCase()));
  const contents = contentsOf(snapshot, ({ path }) => encodePath(path), '##', ': ');
  const index = `# ${inert(snapshot.name)}\n\n${summaryOf(snapshot)}\n\n${contents}\n`;
  return new Map([[freePath('index.md', (path) => taken.has(path)), index], ...files]);
}
