/** Which sentences say the most, by code alone. */
import { countBy, sum } from '../collections';
import type { Sentence } from '../sources/sentences';
import { shareIn, termsOf } from '../text/analyser';
import { findCredentials } from '../text/secrets';
import { isUnspaced, wordsOf } from '../text/words';

export const DEFINES =
  /^[^,;]{2,70}?\s(is|are|was|were) (a|an|the|one of)\s|\b(is|are) (called|defined|known as)\b|\brefers to\b|\s(heißt|ist eine?)\s|是/;
const SIGNPOST =
  /\b(fig(ure|\.)|table|section|chapter|appendix|abbildung|abschnitt|kapitel) ?[\dIVX]|\bthis (paper|section|chapter|article)\b|\b(as follows|the following)\b|\bthanks?\b|\S@\S|©|\. \. \. \./i;
const LEANS_ON_PREVIOUS =
  /^(it|its|this|these|those|they|their|he|she|his|her|such|hence|thus|therefore|however|but|so|then|instead|the (former|latter))\b/i;

const OWN_DAY =
  /\b(today|tonight|yesterday|tomorrow|(this|last) (morning|afternoon|evening|night|week|weekend|month)|heute|gestern)\b|[今昨明]天/i;
const FIRST_PERSON = /\b(I|[Ww]e|[Mm]y|[Ii]ch|[Ww]ir)\b|我/;

/** A table's row, as "Dam: Kestrel; Height: 74". */
const RECORD = /^[^:]{1,60}: [^;]+; [^:]{1,60}: /;

export function leansOnPrevious(sentence: Sentence): boolean {
  return LEANS_ON_PREVIOUS.test(sentence.text);
}

/** A diary's sentence. The same words in another day's note are about another event. */
export function isAboutItsOwnDay(text: string): boolean {
  return OWN_DAY.test(text) && FIRST_PERSON.test(text);
}

/** Credentials are never copied onto a page. */
export function isKeepable(sentence: Sentence): boolean {
  return findCredentials(sentence.quote).length + findCredentials(sentence.text).length === 0;
}

/** A whole statement: not a caption, a scrap of a formula or a pointer to another part of the document. */
export function standsAlone({ form, text }: Sentence): boolean {
  if (form === 'block' || (form === 'item' && RECORD.test(text))) return true;
  const words = wordsOf(text).filter((word) => isUnspaced(word.text) || /\p{L}{2}/u.test(word.text));
  const letters = sum(
    [...words.map((word) => word.text), ...(text.match(/\d[\d,.]*\d/g) ?? [])],
    ({ length }) => length,
  );
  const isComplete = form === 'item' || /[.!。！।]\W{0,3}$/u.test(text);
  return (
    words.length >= 3 &&
    letters > text.length * 0.5 &&
    isComplete &&
    !SIGNPOST.test(text) &&
    !/^\p{Ll}+ /u.test(form === 'item' ? '' : text)
  );
}

/** Returns a scorer for the sentences of one source. `purpose` lifts those that share its words. */
export function informativeness(sentences: Sentence[], purpose: string): (sentence: Sentence) => number {
  const terms = sentences.map((sentence) => termsOf(sentence.text));
  const frequency = countBy(
    terms.flatMap((set) => [...set]),
    (term) => term,
  );
  const wanted = termsOf(purpose);
  const scores = sentences.map((sentence, index) => {
    if (sentence.form === 'block') return 3;
    const own = terms[index]!;
    const centrality = sum(own, (term) => Math.log2(Math.min(frequency.get(term)!, 8))) / (own.size + 4) / 3;
    const opensParagraph = sentences[index - 1]?.paragraph !== sentence.paragraph;
    const bonuses = [
      [standsAlone(sentence), 2],
      [DEFINES.test(sentence.text), 0.6],
      [/\d/.test(sentence.text), 0.5],
      [opensParagraph, 0.3],
      [/\s\p{Lu}/u.test(sentence.text), 0.15],
      [leansOnPrevious(sentence), -0.2],
      [/\b(I|we|our|you|your)\b/i.test(sentence.text), -0.3],
    ] as const;
    return centrality + 3 * shareIn(own, wanted) + sum(bonuses, ([applies, bonus]) => (applies ? bonus : 0));
  });
  return (sentence) => scores[sentence.index]!;
}

/** Adds the best of `candidates` to `kept` until it has `count`, each with the sentence that explains its "it", or the item that it is under. */
export function fillWithBest(
  kept: Set<Sentence>,
  candidates: Sentence[],
  count: number,
  score: (sentence: Sentence) => number,
): void {
  const byIndex = new Map(candidates.map((sentence) => [sentence.index, sentence]));
  for (const sentence of candidates.toSorted((a, b) => score(b) - score(a))) {
    if (kept.size >= count) return;
    if (kept.size > 0 && !standsAlone(sentence)) continue;
    kept.add(sentence);
    const previous = leansOnPrevious(sentence) ? byIndex.get(sentence.index - 1) : undefined;
    if (previous?.paragraph === sentence.paragraph) kept.add(previous);
    const outer = sentence.within !== undefined && candidates.find(({ paragraph }) => paragraph === sentence.within);
    if (outer) kept.add(outer);
  }
}
