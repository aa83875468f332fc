/** The table of contents that several formats open with. */
import { groupBy, sum } from '../collections';
import { inert } from '../markdown/inert';
import { plural } from '../text/words';
import { citedSources, type ExportedPage, type Snapshot } from './snapshot';

export function summaryOf(snapshot: Snapshot): string {
  const claims = sum(snapshot.pages, (page) => page.claims.length);
  return `${plural(snapshot.pages.length, 'page')} with ${plural(claims, 'cited claim')} from ${plural(citedSources(snapshot).length, 'source')}.`;
}

/** A section of annotated links for each type of page. */
export function contentsOf(
  { pages }: Snapshot,
  hrefOf: (page: ExportedPage) => string,
  hashes: string,
  joint: string,
): string {
  const entry = (page: ExportedPage): string => {
    // A summary is the page's first claim, which may be one side of a dispute.
    const note = [
      inert(page.summary),
      page.claims.some(({ disputed }) => disputed) && '(Sources disagree on this page.)',
    ];
    const annotation = note.filter(Boolean).join(' ');
    return `- [${inert(page.title)}](${hrefOf(page)})${annotation && joint + annotation}`;
  };
  return [...groupBy(pages, ({ type, kind }) => type?.toLowerCase() ?? kind)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(
      ([type, group]) => `${hashes} ${inert(type[0]!.toUpperCase() + type.slice(1))}\n\n${group.map(entry).join('\n')}`,
    )
    .join('\n\n');
}
