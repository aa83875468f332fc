import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Disk } from '../support/disk';
import { nameOf } from '../support/documents';
import { writeWiki } from './wiki-on-disk';

function abstracts(data: string): { title: string; text: string }[] {
  return readFileSync(join(data, 'scifact/corpus.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Documents of about 30,000 characters: SciFact's abstracts under their titles, from the corpus's end. */
export function articles(data: string, count: number) {
  const unused = abstracts(data);
  return Array.from({ length: count }, (_, n) => {
    let text = `# Readings ${nameOf(n)}\n`;
    while (text.length < 29_500) {
      const { title, text: body } = unused.pop()!;
      text += `\n## ${title}\n\n${body}\n`;
    }
    return text;
  });
}

/** Fills a folder with a wiki of SciFact's abstracts, with its sources and history. `articles` uses none of them. */
export function writePages(disk: Disk, data: string, count: number) {
  writeWiki(disk, abstracts(data).slice(0, 4500), count);
}

export async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

/** The digests that are timed alone. The prompts were tuned on the first, and not on the others. */
export const SINGLES = [0, 5, 10, 15, 19];
export const PAPER = 'pdf/arxiv-1601.03642.pdf';
