import { append } from '../collections';
import type { Evidence } from '../markdown/citations';
import type { Locator, SourceText } from '../store/source-text';
import type { Source } from '../store/sources';
import type { Span } from '../text/sentences';
import { foldSpace, truncate } from '../text/words';
import { type Sentence, sentencesOfSource } from './sentences';

const solid = (text: string): string => text.replace(/\s+/g, '');
const OPENING_LENGTH = 12;
/** White space, with the marks that go on a block quote at the start of a line. */
const GAP = String.raw`\s(?:\s|(?<=\n[> \t]*)>)*`;

/** How many of the sorted `offsets` are at or before `offset`. */
function countUpTo(offsets: number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets[middle]! <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function locatorAt({ locators }: SourceText, offset: number): Locator | undefined {
  return locators.findLast((locator) => locator.offset <= offset);
}

/** Where a quote stands in a text, however its white space is set. Of several places, the nearest to `line`. */
export function findQuote(text: string, quote: string, line: number = 1): Span | undefined {
  const words = foldSpace(quote).split(' ');
  if (!words[0]) return undefined;
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join(GAP), 'g');
  const lineStart = text.split('\n', line - 1).reduce((offset, { length }) => offset + length + 1, 0);
  const matches = [...text.matchAll(pattern)];
  const match = matches.find(({ index }) => index >= lineStart) ?? matches.at(-1);
  return match && { start: match.index, end: match.index + match[0].length };
}

/** One version of a source, open for citing. Every citation that Ibid writes is made here, from the text itself. */
export class SourceReading {
  readonly sentences: Sentence[];
  private readonly lineStarts: number[];
  private readonly locatorStarts: number[];
  private byOpening?: Map<string, Sentence[]>;

  constructor(
    readonly source: Pick<Source, 'path' | 'text' | 'facts'>,
    readonly content: SourceText,
  ) {
    this.sentences = sentencesOfSource(content);
    this.lineStarts = [0, ...Array.from(content.text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.locatorStarts = content.locators.map(({ offset }) => offset);
  }

  /** Such as "Thoma (2016)", or the title where no author is known. */
  get attribution(): string {
    const { authors, date, title } = this.source.facts;
    const surname = authors[0]?.split(',')[0]!.split(' ').at(-1);
    const name = surname ? surname + (authors.length > 1 ? ' et al.' : '') : truncate(title, 80);
    return date ? `${name} (${date.slice(0, 4)})` : name;
  }

  /** Neighbouring sentences share one citation. */
  cite(sentences: Sentence[]): Evidence[] {
    const runs: Sentence[][] = [];
    for (const sentence of sentences.toSorted((a, b) => a.index - b.index)) {
      const last = runs.at(-1)?.at(-1);
      const adjoins =
        last?.paragraph === sentence.paragraph && last.index + 1 === sentence.index && sentence.form !== 'block';
      if (adjoins) runs.at(-1)!.push(sentence);
      else runs.push([sentence]);
    }
    return runs.map((run) => {
      const [{ start, form, quote }, { end }] = [run[0]!, run.at(-1)!];
      const locator = this.content.locators[countUpTo(this.locatorStarts, start) - 1];
      return {
        quote: form === 'block' ? quote : foldSpace(this.content.text.slice(start, end)),
        source: this.source.path,
        name: truncate(this.source.facts.title, 80) + (locator ? `, ${locator.label}` : ''),
        fragment: locator?.fragment ?? '',
        firstLine: countUpTo(this.lineStarts, start),
        lastLine: countUpTo(this.lineStarts, end - 1),
        version: this.source.text.slice(0, 8),
      };
    });
  }

  /** The runs of whole sentences that a quote consists of. Part of a sentence is no match: "5" is not "50". */
  runsOf(quote: string): Sentence[][] {
    if (!this.byOpening) {
      this.byOpening = new Map();
      for (const sentence of this.sentences)
        append(this.byOpening, solid(sentence.quote).slice(0, OPENING_LENGTH), sentence);
    }
    const wanted = solid(quote);
    const openings = Array.from({ length: Math.min(wanted.length, OPENING_LENGTH) }, (_, length) =>
      wanted.slice(0, length + 1),
    );
    return openings
      .flatMap((opening) => this.byOpening!.get(opening) ?? [])
      .flatMap((first) => {
        if (first.form === 'block') return solid(first.quote) === wanted ? [[first]] : [];
        for (let index = first.index; this.sentences[index]?.paragraph === first.paragraph; index++) {
          const run = solid(this.content.text.slice(first.start, this.sentences[index]!.end));
          if (run === wanted) return [this.sentences.slice(first.index, index + 1)];
          if (!wanted.startsWith(run)) break;
        }
        return [];
      });
  }
}
