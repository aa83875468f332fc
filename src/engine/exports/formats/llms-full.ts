import { inert } from '../../markdown/inert';
import { summaryOf } from '../contents';
import { citationLine, portableBody } from '../portable';
import type { ExportFiles, Snapshot } from '../snapshot';

export function render(snapshot: Snapshot): ExportFiles {
  const pages = snapshot.pages.flatMap((page) => [
    '---',
    `# ${inert(page.title)}`,
    `Page: ${inert(page.path)}${page.status ? ` (${inert(page.status)})` : ''}`,
    portableBody(page, { link: () => undefined, citation: citationLine }),
  ]);
  const text = [`# ${inert(snapshot.name)}`, `> ${summaryOf(snapshot)}`, ...pages].join('\n\n');
  return new Map([['llms-full.txt', `${text}\n`]]);
}
