/** Topics by code alone, from a source's headings and the names that it keeps returning to. */
import { countBy, groupBy, maxBy, unique } from '../collections';
import type { Sentence } from '../sources/sentences';
import type { SourceReading } from '../sources/source-reading';
import type { Database } from '../store/database';
import { pageNamed } from '../store/queries';
import { headingName, isGenericName, nameKey, properNames } from '../text/names';
import type { Fact } from './facts';
import { DEFINES } from './informative';
import { cleanName } from '../trust/titles';

type Filing = Pick<Fact, 'topic' | 'heading'>;

/** A section this long gets a page, whatever its heading. */
const LONG_SECTION = 24;

function mentions(sentences: Sentence[], name: string): number {
  const key = nameKey(name);
  return key ? sentences.filter(({ text }) => ` ${nameKey(text)}`.includes(` ${key}`)).length : 0;
}

/** The name that the first sentence defines, or that much of the text is about. */
function subjectOf(db: Database, sentences: Sentence[]): string | undefined {
  const prose = sentences.filter(({ form }) => form !== 'block');
  const opening = prose[0]?.text ?? '';
  const defined = /^(?:The )?(\p{Lu}[\p{L}\p{N}-]*(?: \p{Lu}[\p{L}\p{N}-]*)*) (?:is|was|are|were) /u.exec(opening)?.[1];
  if (defined && DEFINES.test(opening) && !/^(It|This|These|There|They|He|She|That|Here)$/.test(defined))
    return defined;
  const counts = countBy(
    prose.flatMap(({ text }) => unique(properNames(text))),
    (name) => name,
  );
  const isSubject = ([name, count]: [string, number]): boolean =>
    pageNamed(db, name) ? count >= prose.length / 4 : name.includes(' ') && count >= Math.max(2, prose.length / 3);
  return maxBy([...counts].filter(isSubject), ([, count]) => count)?.[0];
}

export function quoteTopics(db: Database, reading: SourceReading): (sentence: Sentence) => Filing {
  const title = cleanName(reading.source.facts.title);
  const trailOf = (sentence: Sentence): string[] =>
    sentence.headings
      .map((heading) => cleanName(headingName(heading)))
      .filter((name) => nameKey(name) !== nameKey(title));
  const filings = new Map<Sentence, Filing>();

  const file = (sentences: Sentence[], depth: number, parent: string, heading: string): void => {
    for (const [name, section] of groupBy(sentences, (sentence) => trailOf(sentence)[depth])) {
      if (name === undefined) {
        for (const sentence of section) filings.set(sentence, { topic: parent, heading });
        continue;
      }
      const isLong = section.length >= LONG_SECTION;
      const isNamed =
        !isGenericName(name) && (!!pageNamed(db, name) || mentions(section, name) >= (name.includes(' ') ? 2 : 4));
      const subject = isNamed ? name : (subjectOf(db, section) ?? (isLong && !isGenericName(name) ? name : parent));
      file(section, depth + 1, subject, nameKey(subject) === nameKey(name) ? '' : name);
    }
  };

  return (sentence) => {
    if (filings.size === 0) {
      const { sentences } = reading;
      const isTitleSubject = !!pageNamed(db, title) || mentions(sentences.slice(0, 40), title) > 0;
      file(sentences, 0, isTitleSubject ? title : (subjectOf(db, sentences) ?? title), '');
    }
    return filings.get(sentence)!;
  };
}
