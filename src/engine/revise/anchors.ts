/** Finds a claim's quotes in its source's text as it is now. */
import type { Sentence } from '../sources/sentences';
import { SourceReading } from '../sources/source-reading';
import { readSourceText } from '../store/source-text';
import type { Source } from '../store/sources';
import type { Wiki } from '../wiki';

export async function readSource(wiki: Pick<Wiki, 'folder'>, source: Source): Promise<SourceReading> {
  return new SourceReading(source, await readSourceText(wiki.folder, source.text));
}

/** The sentences behind a claim's quote, nearest to the line that it names. A carried block must still be the same whole. */
export function anchorOf(
  reading: SourceReading,
  claim: { isBlock: boolean; text: string },
  citation: { quote: string; firstLine: number },
  isIbids: boolean,
): Sentence[] | undefined {
  const runs = reading
    .runsOf(citation.quote)
    .filter(([first]) => !(claim.isBlock && isIbids) || first!.text === claim.text);
  const distance = (run: Sentence[]): number => Math.abs(reading.cite(run)[0]!.firstLine - citation.firstLine);
  return runs.length > 1 ? runs.toSorted((a, b) => distance(a) - distance(b))[0] : runs[0];
}
