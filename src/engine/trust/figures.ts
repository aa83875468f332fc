/** Whether a claim gives each figure as its evidence does: with its unit and its bound, and for the same thing. */
import { sum } from '../collections';
import { stemOfWord } from '../text/analyser';
import { isContent, isMonth, isYear, type Token } from './reading';

export const UNITS = new Set(
  `percent $ € £ ¥ ° hundred thousand million billion trillion dozen mm cm m km meter mile foot inch mg g kg
  gram ton tonne pound ml l liter second minute hour day week month year decade century w kw mw gw kwh mwh gwh watt kilowatt
  megawatt gigawatt kb mb gb tb hz khz mhz ghz c f k dollar euro bc ad`
    .split(/\s+/)
    .map(stemOfWord),
);
const SCALE = /^(thousand|[mb]illion|trillion|percent)$/;
const BOUNDS: [RegExp, string][] = [
  [/\b(more than|over|above|at least)$/, 'lower'],
  [/\b((less|fewer) than|under|below|at most|up to)$/, 'upper'],
];
const REACH = 4;

/** Stands between the sentences of a reference. */
export const FULL_STOP: Token = { text: '.', term: '.', kind: 'glue', isCapitalised: false };

function boundOf(tokens: Token[], index: number): string | undefined {
  const before = tokens
    .slice(Math.max(0, index - 3), index)
    .flatMap(({ text }) => (/^\p{L}/u.test(text) ? text.toLowerCase() : []))
    .join(' ');
  return BOUNDS.find(([pattern]) => pattern.test(before))?.[1];
}

/** The words around a figure in its sentence, each weighed by how near it is, and again by the side that it is on. */
function surroundings(tokens: Token[], index: number): Map<string, number> {
  const near = new Map<string, number>();
  for (const step of [-1, 1]) {
    let distance = 1;
    for (let at = index + step; tokens[at] && tokens[at] !== FULL_STOP && distance <= REACH; at += step) {
      const token = tokens[at]!;
      // The rest of a date or a measure stands between a figure and its words, and says little of what it is for.
      const isTelling = token.kind === 'word' && !isMonth(token) && !UNITS.has(token.term);
      const weight = isTelling ? 1 / distance++ : Math.abs(at - index) <= (isContent(token) ? 2 : 1) ? 0.4 : 0;
      for (const key of [token.term, `${step} ${token.term}`]) near.set(key, Math.max(weight, near.get(key) ?? 0));
    }
  }
  return near;
}

function sortOf(tokens: Token[], index: number): string {
  if (isYear(tokens[index]!.text)) return 'year';
  return tokens.slice(Math.max(0, index - 1), index + 3).some(isMonth) && Number(tokens[index]!.term) <= 31
    ? 'day'
    : 'amount';
}

function unitOf(tokens: Token[], index: number): string | undefined {
  const next = tokens[index + 1]?.term ?? '';
  return UNITS.has(next) ? next : undefined;
}

/** Whether `reference` has the claim's figure at `index`, and no other figure of its sort that fits its place better. */
export function holdsFigure(reference: Token[], claim: Token[], index: number, mustFit: boolean): boolean {
  const [{ term }, unit] = [claim[index]!, unitOf(claim, index)];
  const placesOf = (tokens: Token[], figure: string): number[] =>
    tokens.flatMap((token, at) => (token.kind === 'number' && token.term === figure ? at : []));
  const own = placesOf(reference, term).filter((at) => {
    const theirs = unitOf(reference, at);
    // In a range, the unit follows the last figure only.
    const hasUnit = !unit || reference.slice(Math.max(0, at - 1), at + 4).some((token) => token.term === unit);
    const hasOtherUnit = !!theirs && theirs !== unit && (SCALE.test(theirs) || !!unit);
    return hasUnit && !hasOtherUnit && boundOf(reference, at) === boundOf(claim, index);
  });
  if (own.length === 0) return false;

  const fitOf = (place: number, places: number[]): number => {
    const wanted = surroundings(claim, place);
    return Math.max(
      ...places.map((at) => sum(surroundings(reference, at), ([word, weight]) => weight * (wanted.get(word) ?? 0))),
    );
  };
  const fit = fitOf(index, own);
  const fitsBetter = (rival: Token, at: number): boolean => {
    const isOfItsSort =
      sortOf(reference, at) === sortOf(claim, index) && (!unit || (unitOf(reference, at) ?? unit) === unit);
    if (rival.kind !== 'number' || rival.term === term || !isOfItsSort || fitOf(index, [at]) <= fit) return false;
    // Where the claim gives both figures, the question is whether it has them the wrong way round.
    const elsewhere = placesOf(claim, rival.term);
    return elsewhere.every(
      (place) => fitOf(index, [at]) + fitOf(place, own) > fit + fitOf(place, placesOf(reference, rival.term)),
    );
  };
  return (fit > 0 || !mustFit) && !reference.some(fitsBetter);
}
