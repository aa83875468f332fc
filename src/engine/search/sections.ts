import { IbidError } from '../errors';
import type { Page } from '../markdown/page';
import { plainText } from '../markdown/plain';
import { wholeLines } from '../markdown/splice';
import { subjectKey } from '../text/words';

/** A heading with all that stands under it, found by its words or its slug. */
export function sectionOf({ path, text, blocks }: Page, name: string): { heading: string; text: string } {
  const headings = blocks
    .filter(({ kind }) => kind === 'heading')
    .map((block) => ({
      level: block.level!,
      start: wholeLines(text, block).start,
      heading: plainText(text.slice(block.start, block.end)),
    }));
  const found = headings.find(({ heading }) => subjectKey(heading) === subjectKey(name));
  if (!found) {
    const known = headings.map(({ heading }) => `“${heading}”`).join(', ') || 'none';
    throw new IbidError('not_found', `${path} has no section “${name}”. Its sections are: ${known}.`);
  }
  const next = headings.find(({ start, level }) => start > found.start && level <= found.level);
  return { heading: found.heading, text: text.slice(found.start, next?.start).trimEnd() };
}
