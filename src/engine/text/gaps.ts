import { maxBy } from '../collections';
import { isStopWord } from './analyser';
import type { Span } from './sentences';

const FIGURE = /(?<![\p{sc=Latin}\d])\d+([.,]\d+)*%?/gu;
const NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}-]+( \p{Lu}[\p{L}-]+)*/gu;

const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** What to ask for in a sentence: a figure, else a name, else the longest word. The title is shown, so no part of it. */
export function gapIn(text: string, title: string): Span | undefined {
  const isNew = (word: string): boolean => !title.toLowerCase().includes(word.toLowerCase());
  const match = [...text.matchAll(FIGURE), ...text.matchAll(NAME)].find(([found]) => isNew(found));
  if (match) return { start: match.index, end: match.index + match[0].length };
  const candidates = [...words.segment(text)].filter(
    ({ segment, isWordLike }) => isWordLike && isNew(segment) && !isStopWord(segment.toLowerCase()),
  );
  const longest = maxBy(candidates, ({ segment }) => segment.length);
  return longest && { start: longest.index, end: longest.index + longest.segment.length };
}
