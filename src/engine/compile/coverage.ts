import { unique } from '../collections';
import { chunksOf } from '../sources/chunks';
import type { Sentence } from '../sources/sentences';
import { locatorAt } from '../sources/source-reading';
import { claimsCiting } from '../store/queries';
import type { Source } from '../store/sources';
import type { Wiki } from '../wiki';
import { anchorOf, readSource } from '../revise/anchors';

export interface PartCoverage {
  /** Where it stands, such as "p. 3 – p. 4". */
  place: string;
  heading: string;
  /** The words that it starts with. */
  opening: string;
  sentences: number;
  cited: number;
  pages: { path: string; title: string }[];
  /** Why it has not been read. */
  unread?: string;
}

/** What the wiki holds now of each part of a source. */
export async function coverageOf(wiki: Wiki, source: Source): Promise<PartCoverage[]> {
  const reading = await readSource(wiki, source);
  const pageOf = new Map<Sentence, string>();
  const titles = new Map<string, string>();
  for (const claim of claimsCiting(wiki.db, source.path)) {
    titles.set(claim.page, claim.pageTitle);
    for (const citation of claim.evidence.filter((evidence) => evidence.source === source.path)) {
      for (const sentence of anchorOf(reading, claim, citation, false) ?? []) pageOf.set(sentence, claim.page);
    }
  }
  const states = new Map(source.compiled?.chunks.map(({ key, unread }) => [key, unread]));
  return chunksOf(reading.sentences).map(({ key, sentences }) => {
    const ends = [sentences[0]!, sentences.at(-1)!].flatMap(
      ({ start }) => locatorAt(reading.content, start)?.label ?? [],
    );
    const pages = sentences.flatMap((sentence) => pageOf.get(sentence) ?? []);
    return {
      place: unique(ends).join(' – '),
      heading: sentences[0]!.headings.at(-1) ?? '',
      opening: sentences[0]!.quote,
      sentences: sentences.length,
      cited: pages.length,
      pages: unique(pages).map((path) => ({ path, title: titles.get(path)! })),
      unread: states.has(key) ? states.get(key) : 'Not compiled yet.',
    };
  });
}
