import { stemmer as arabicStem } from '@orama/stemmers/arabic';
import { stemmer as russianStem } from '@orama/stemmers/russian';
// Orama's English stemmer differs from Porter's: it keeps "diffusion" apart from "diffuse".
import { stemmer } from 'stemmer';
import { foldCase, isUnspaced, spacedWords, wordsOf } from './words';

const STOP_WORDS = new Set(
  `a an and are as at be been being but by did do does for from had has have he her his how i if in into is it its of on
   or s she so such than that the their them then there these they this those to was we were what when where which who
   whom whose why will with would you`.split(/\s+/),
);

const MAX_REMEMBERED_STEMS = 100_000;
const stems = new Map<string, string>();

function stemByScript(word: string): string {
  if (/^[a-z]{3,40}$/.test(word)) return stemmer(word);
  // Folding took the breve off "й", which Russian endings need.
  if (/^[а-я]{4,40}$/.test(word)) return russianStem(word.replace(/(?<=[аеиоуыя])и$/, 'й')).replaceAll('й', 'и');
  return (/^[\u0621-\u064a]{4,40}$/.test(word) && arabicStem(word)) || word;
}

/** The index term for a folded word. */
export function stemOfWord(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
    stems.set(word, (stem = stemByScript(word)));
  }
  return stem;
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The one analyser for all scripts: folded, stemmed, without stop words; unspaced scripts as unigrams and bigrams. */
export function analyse(text: string): string[] {
  const folded = foldCase(text);
  const spaced = spacedWords(folded);
  if (spaced) return spaced.filter((word) => !STOP_WORDS.has(word)).map(stemOfWord);
  const terms: string[] = [];
  const words = wordsOf(folded);
  for (const [index, word] of words.entries()) {
    if (isUnspaced(word.text)) {
      terms.push(word.text);
      const next = words[index + 1];
      if (next?.start === word.end && isUnspaced(next.text)) terms.push(word.text + next.text);
    } else if (!STOP_WORDS.has(word.text)) terms.push(stemOfWord(word.text));
  }
  return terms;
}

export function termsOf(text: string): Set<string> {
  return new Set(analyse(text));
}

/** The share of `terms` that `other` holds too; 0 for no terms. */
export function shareIn(terms: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const term of terms) if (other.has(term)) shared++;
  return terms.size ? shared / terms.size : 0;
}
