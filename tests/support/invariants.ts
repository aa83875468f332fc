import { posix } from 'node:path';
import type { Disk } from './disk';

const fold = (text: string) => text.replace(/\s+/g, ' ');

/** Every citation line under wiki/, read without the product's parser. */
export function citationsOnDisk(disk: Disk) {
  return disk.files('wiki').flatMap((page) =>
    [...disk.read(page).matchAll(/^\[\^([\w-]+)\]: “(.*)” — \[.*\]\(([^ #]+)/gm)].map(([, label, quote, link]) => ({
      page,
      label,
      quote: quote.replace(/\\(.)/g, '$1'),
      source: posix.join(posix.dirname(page), decodeURIComponent(link)),
    })),
  );
}

/** The citations whose quote is not verbatim in its original, which must be a text file. */
export function inventedCitations(disk: Disk) {
  return citationsOnDisk(disk).filter(({ quote, source }) => !fold(disk.read(source)).includes(quote));
}

/** All pages as one text, without citations, links or frontmatter. */
export function proseOnDisk(disk: Disk) {
  return Object.entries(disk.snapshot())
    .filter(([path]) => !/\/(index|log|overview)\.md$/.test(path))
    .map(([, text]) => text.replace(/^---[\s\S]*?\n---|^\[\^.*\]:.*$|\[\^[\w-]+\]|\[\[[^|\]]*\||\]\]/gm, ''))
    .join('\n');
}
