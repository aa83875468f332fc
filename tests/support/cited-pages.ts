import { formatCitation } from '../../src/engine/markdown/citations';
import { inert } from '../../src/engine/markdown/inert';
import { randomId } from '../../src/engine/text/hash';
import type { Disk } from './disk';

/** Writes a page whose claims quote these sentences, without compiling anything. */
export function writeCitedPage(
  disk: Disk,
  slug: string,
  title: string,
  sentences: string[],
  { source = 'sources/other.md', after = '' } = {},
) {
  const path = `wiki/${slug}.md`;
  const citations = sentences.map((quote) => ({
    label: randomId(),
    quote,
    source,
    name: 'Other',
    fragment: '',
    firstLine: 1,
    lastLine: 1,
    version: '00000000',
  }));
  const body = citations.map(({ quote, label }) => `${inert(quote)}[^${label}]`).join(' ');
  const lines = citations.map((citation) => formatCitation(path, citation)).join('\n');
  disk.write(path, `---\ntitle: ${JSON.stringify(title)}\nstatus: active\n---\n\n${body}\n\n${after}${lines}\n`);
}
