import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashText } from '../../src/engine/text/hash';
import { sentencesOf } from '../../src/engine/text/sentences';
import type { Disk } from '../support/disk';
import { nameOf } from '../support/documents';

export function abstracts(data: string): { title: string; text: string }[] {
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

/** Fills a folder with pages in Ibid's format, each with the sentences of one abstract as claims and two links. */
export function writePages(disk: Disk, data: string, count: number) {
  const corpus = abstracts(data).slice(0, 4500);
  const slug = (n: number) => nameOf(n % count).toLowerCase();
  for (let n = 0; n < count; n++) {
    const { title, text } = corpus[n % corpus.length];
    const sentences = sentencesOf(text.replace(/[\\`*[\]<$~_]/g, '')).slice(0, 6);
    const id = (at: number) =>
      hashText(`${n} ${at}`).replace(/^.*/, (hex) => (BigInt(`0x${hex}`) % 36n ** 6n).toString(36).padStart(6, '0'));
    const citations = sentences.map(
      (sentence, at) => `[^${id(at)}]: “${sentence}” — [Study ${n}](../sources/study-${n}.txt "L1-1 00000000")`,
    );
    const frontmatter = `title: ${JSON.stringify(`${nameOf(n)}: ${title.slice(0, 50)}`)}\ntype: concept\nstatus: active\nupdated: 2027-01-01`;
    const body = sentences.map((sentence, at) => `${sentence}[^${id(at)}]`).join(' ');
    disk.write(
      `wiki/${slug(n)}.md`,
      `---\n${frontmatter}\n---\n\n${body}\n\n## See also\n\n- [[${slug(n + 1)}]]\n- [[${slug(n * 7 + 3)}]]\n\n${citations.join('\n')}\n`,
    );
  }
}

export async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}
