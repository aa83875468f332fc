import { encodePath } from '../../markdown/citations';
import { inert } from '../../markdown/inert';
import { contentsOf, summaryOf } from '../contents';
import { citationLine, hrefFrom, portableBody } from '../portable';
import type { ExportFiles, Snapshot } from '../snapshot';

const HOW_TO_READ = 'On each page, a footnote gives the words of the source that its sentence rests on.';

export function render(snapshot: Snapshot): ExportFiles {
  const contents = contentsOf(snapshot, ({ path }) => encodePath(path), '##', ': ');
  const files: ExportFiles = new Map([
    ['llms.txt', `# ${inert(snapshot.name)}\n\n> ${summaryOf(snapshot)}\n\n${HOW_TO_READ}\n\n${contents}\n`],
  ]);
  for (const page of snapshot.pages) {
    const link = (path: string): string | undefined =>
      snapshot.byPath.has(path) ? hrefFrom(page.path, path) : undefined;
    files.set(page.path, `# ${inert(page.title)}\n\n${portableBody(page, { link, citation: citationLine })}\n`);
  }
  return files;
}
