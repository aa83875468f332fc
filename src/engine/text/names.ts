import { isStopWord } from './analyser';
import { foldCase, wordsOf } from './words';

function singular(word: string): string {
  if (word.length < 4 || /(ss|us|is|ics|news)$/.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
}

/** What two spellings of one name share: case, accents, punctuation, a leading "the" and a plural are dropped. */
export function nameKey(name: string): string {
  const spelled = foldCase(name)
    .replace(/(?<=\p{L})\+\+/gu, 'pp')
    .replace(/(?<=\p{L})#/gu, 'sharp');
  const words = wordsOf(spelled).map((word) => word.text);
  if (words.length > 1 && words[0] === 'the') words.shift();
  // Short capitalised words are names or acronyms ("Mars", "AIDS") more often than plurals.
  if (words.length > 1 || name.length > 4 || /\p{Lu}{2}s$|^\p{Ll}/u.test(name)) words.push(singular(words.pop() ?? ''));
  return words.join(' ');
}

const GENERIC_HEADING = new RegExp(
  `^(abstract|introduction|intro|overview|summary|background|conclusion|discussion|result|method|methodology|related work|
future work|preface|foreword|appendix|note|history|example|exercise|general|other|miscellaneous|detail|finding|basic|basics|
motivation|outlook|content|table of content|acknowledge?ment|untitled|topic|definition|einleitung|vorwort|zusammenfassung|
fazit|ubungsaufgaben|inhaltsverzeichnis|(chapter|section|part|kapitel) \\w+|[a-z]|[ivx]{2,4}|\\d*)$`.replaceAll(
    '\n',
    '',
  ),
);

/** A heading that could stand in any document, and so names no subject. */
export function isGenericName(name: string): boolean {
  return GENERIC_HEADING.test(nameKey(name));
}

/** A heading without its number, and out of capitals. */
export function headingName(heading: string): string {
  const name = heading.replace(/^(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.|[A-Z]\.|\d+\))\s+/, '').replace(/[:.]$/, '');
  const isShouted = name === name.toUpperCase() && /\p{Lu}{6}|\p{Lu}{4} \p{Lu}{3}/u.test(name);
  return isShouted ? name[0]! + name.slice(1).toLowerCase() : name;
}

const CAPITALISED_PHRASE = /\p{Lu}[\p{L}\p{N}-]*(?: (?:(?:of|de|van|von) )?\p{Lu}[\p{L}\p{N}-]*)*/gu;

/** Capitalised phrases, less a single word that only starts the sentence. */
export function properNames(sentence: string): string[] {
  return [...sentence.matchAll(CAPITALISED_PHRASE)].flatMap(({ 0: phrase, index }) => {
    const words = phrase.split(' ');
    const leadsWithStopWord = isStopWord(words[0]!.toLowerCase());
    if (leadsWithStopWord) words.shift();
    const onlyStartsSentence = index === 0 && !leadsWithStopWord && words.length === 1;
    return words.length === 0 || onlyStartsSentence ? [] : [words.join(' ')];
  });
}
