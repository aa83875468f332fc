import { maxBy } from '../collections';
import type { Database } from '../store/database';
import { knownTerms } from '../store/vocabulary';
import { analyse, stemOfWord } from '../text/analyser';
import { foldCase, wordsOf } from '../text/words';
import { frequencyOf, rank } from './terms';

const ALPHABETS = [
  'abcdefghijklmnopqrstuvwxyz',
  'абвгдежзиклмнопрстуфхцчшщъыьэюяієґ',
  'αβγδεζηθικλμνξοπρστυφχψω',
  'ءابةتثجحخدذرزسشصضطظعغفقكلمنهوىي',
];
const MAX_CORRECTIONS = 3;

/** Every word that one slip of the hand turns into this one. */
function slipsOf(word: string): string[] {
  const letters = ALPHABETS.find((alphabet) => alphabet.includes(word[0]!))?.split('') ?? [];
  return Array.from({ length: word.length + 1 }, (_, at) => {
    const [before, here, after] = [word.slice(0, at), word.slice(at, at + 1), word.slice(at + 1)];
    const swapped = before + after.slice(0, 1) + here + after.slice(1);
    return [
      before + after,
      swapped,
      ...letters.flatMap((new_) => [before + new_ + after, before + new_ + here + after]),
    ];
  }).flat();
}

/** The index holds stems, so the spelling comes from a text that has the word. */
function spellingOf(db: Database, term: string, slips: string[]): string | undefined {
  const texts = [
    ...rank(db, 'passage', [term], 3).flatMap(({ row }) =>
      db.column<string>('SELECT text FROM passages WHERE row = ?', row),
    ),
    ...rank(db, 'claim', [term], 3).flatMap(({ row }) =>
      db.column<string>('SELECT text FROM claims WHERE row = ?', row),
    ),
    ...rank(db, 'document', [term], 1).flatMap(({ row }) =>
      db.column<string>('SELECT name FROM names WHERE document = ?', row),
    ),
  ];
  const forms = wordsOf(texts.join(' ').toLowerCase())
    .map(({ text }) => text)
    .filter((word) => stemOfWord(foldCase(word)) === term);
  return forms.find((form) => slips.includes(foldCase(form))) ?? forms[0];
}

function correctionOf(db: Database, word: string): string | undefined {
  const slips = slipsOf(foldCase(word));
  const known = knownTerms(db, slips.map(stemOfWord));
  const commonest = maxBy(known, (term) => frequencyOf(db, 'document', term));
  return commonest && spellingOf(db, commonest, slips);
}

/** The query with its unknown words put right from the wiki's own; undefined if there is nothing to correct. */
export function suggestSpelling(db: Database, query: string): string | undefined {
  let tried = 0;
  const corrected = query.replace(/(?<![\p{L}\p{M}\p{N}:])[\p{L}\p{M}]{4,24}(?![\p{L}\p{M}\p{N}:*])/gu, (word) => {
    const [term, ...more] = analyse(word);
    const isUnknown = term && more.length === 0 && frequencyOf(db, 'document', term) === 0;
    return (isUnknown && tried++ < MAX_CORRECTIONS && correctionOf(db, word)) || word;
  });
  return corrected === query ? undefined : corrected;
}
