/** The first gate: by code alone, is everything that a claim asserts in its evidence? */
import { maxBy, unique } from '../collections';
import { stemOfWord } from '../text/analyser';
import { sentencesOf } from '../text/sentences';
import { FULL_STOP, holdsFigure, UNITS } from './figures';
import { baseForm } from './spellings';
import { isContent, isMonth, scopesOf, termsOfKind, type Token, type TokenKind, tokensOf } from './reading';

export interface CheckResult {
  ok: boolean;
  reasons: string[];
  /** Whether its one fault is ordinary words that the evidence lacks. */
  onlyWording: boolean;
}

const stems = (list: string): Set<string> => new Set(list.split(/\s+/).map((word) => stemOfWord(baseForm(word))));

/** One of these can turn a statement round, so none may be brought in. */
const DECISIVE =
  stems(`all only every always most least more less fewer first last before after above below over under best worst
  better worse higher lower highest lowest larger smaller largest smallest older younger oldest earlier later faster slower
  increase decrease rise fall rose fell win won lose lost north south east west cause because prevent half twice same different
  true false fail succeed support oppose accept reject positive negative safe unsafe
  close barely hardly rarely partly fully entirely former briefly outside`);
/** What follows one of these did not happen, so none may be left out. */
const THWARTING = stems('refuse deny fail cancel abandon reject attempt intend pretend');
/** The share of a claim's words and figures that may be its own. */
const OWN_WORDS = 0.2;
/** A claim that is pieced together from more sentences than this may have no word of its own. */
const MOST_SENTENCES = 3;
const LACKS_WORDS = 'The evidence lacks the words';

const quoted = (tokens: Token[]): string => unique(tokens.map(({ text }) => `“${text}”`)).join(', ');

function figureFaults(claim: Token[], evidence: Token[], context: Token[]): string[] {
  const faulty = claim.filter((token, index) => {
    if (token.kind !== 'number') return false;
    const datesTheSource = claim[index - 2]?.term === 'as' && claim[index - 1]?.term === 'of';
    return !holdsFigure(evidence, claim, index, false) && !holdsFigure(context, claim, index, !datesTheSource);
  });
  return faulty.length > 0
    ? [`The evidence does not give the figure ${quoted(faulty)}, or gives it for something else.`]
    : [];
}

/** Whether the claim is a passage of the evidence with its figures, or its names, in another order. */
function isShuffled(claim: Token[], evidence: Token[], isSlot: (token: Token) => boolean): boolean {
  const shapeOf = (tokens: Token[]): { part: string; slot: string }[] => {
    const shape: { part: string; slot: string }[] = [];
    for (const token of tokens.filter(({ term }) => term !== 'the')) {
      if (!isSlot(token)) shape.push({ part: token.term, slot: '' });
      else if (shape.at(-1)?.slot && token.kind === 'word') shape.at(-1)!.slot += ` ${token.term}`;
      else shape.push({ part: '#', slot: token.term });
    }
    return shape;
  };
  const [stated, given] = [shapeOf(claim), shapeOf(evidence)];
  const slotsOf = (shape: typeof stated): string[] => shape.flatMap(({ slot }) => slot || []);
  const places = given.flatMap((_part, at) =>
    stated.every(({ part }, offset) => given[at + offset]?.part === part)
      ? [slotsOf(given.slice(at, at + stated.length))]
      : [],
  );
  const slots = slotsOf(stated);
  return (
    !places.some((there) => there.join() === slots.join()) &&
    places.some((there) => there.toSorted().join() === slots.toSorted().join())
  );
}

/** Whether a word of the claim's own stands where the evidence has another, which the claim lacks. */
function replacesWord(token: Token, claim: Token[], evidence: Token[]): boolean {
  const [stated, given] = [claim.filter(isContent), evidence.filter(isContent)];
  const at = stated.indexOf(token);
  const [before, after] = [stated[at - 1]?.term, stated[at + 1]?.term];
  const isDating = (next?: Token): boolean => !!next && (next.kind === 'number' || isMonth(next));
  const dates = (place: number): boolean =>
    isDating(stated[at + 1]) &&
    isDating(given[place + 1]) &&
    given.slice(place + 1, place + 3).some(({ term }) => term === after);
  const isBetween = (place: number): boolean =>
    dates(place) ||
    ((before === undefined || given[place - 1]?.term === before) &&
      (after === undefined || given[place + 1]?.term === after));
  return given.some(
    ({ term, kind, isCapitalised }, place) =>
      kind === 'word' && !isCapitalised && !stated.some((own) => own.term === term) && isBetween(place),
  );
}

function wordFaults(claim: Token[], sentences: Token[][], known: Set<string>): string[] {
  const missing = claim.filter(({ kind, term }) => kind === 'word' && !known.has(term));
  const names = missing.filter(({ isCapitalised }) => isCapitalised);
  const prefixed = (term: string): boolean =>
    ['un', 'in', 'im', 'dis', 'non'].some((prefix) => known.has(prefix + term));
  const decisive = missing.filter(
    ({ term }) =>
      DECISIVE.has(term) ||
      THWARTING.has(term) ||
      UNITS.has(term) ||
      /^(un(?!i|der|til)|dis(?![tc])|non)/.test(term) ||
      known.has(term.replace(/^i[nm]/, '')) ||
      prefixed(term),
  );
  if (names.length > 0) return [`The evidence does not name ${quoted(names)}.`];
  if (decisive.length > 0) return [`The evidence does not say ${quoted(decisive)}.`];
  const allowed = sentences.length > MOST_SENTENCES ? 0 : claim.filter(isContent).length * OWN_WORDS;
  const isFree = missing.length > allowed || missing.some((token) => replacesWord(token, claim, sentences.flat()));
  return isFree ? [`${LACKS_WORDS} ${quoted(missing)}.`] : [];
}

/** The fewest sentences of the evidence that hold the claim's words. What the others hedge or deny is no concern of its. */
function sentencesDrawnOn(claim: Token[], sentences: Token[][]): Token[][] {
  const wanted = new Set(claim.filter(isContent).map(({ term }) => term));
  const gainOf = (sentence: Token[]): number =>
    new Set(sentence.flatMap(({ term }) => (wanted.has(term) ? term : []))).size;
  const drawn = new Set<Token[]>();
  for (let best = maxBy(sentences, gainOf); best && gainOf(best) > 0; best = maxBy(sentences, gainOf)) {
    drawn.add(best);
    for (const { term } of best) wanted.delete(term);
  }
  return sentences.filter((sentence) => drawn.has(sentence));
}

/** Whether the evidence qualifies, with a word of this kind, something that the claim states without one. */
function drops(kind: TokenKind, claim: Token[], evidence: Token[], scopeLength: number): boolean {
  const stated = new Set(claim.map(({ term }) => term));
  // A negation in a later clause governs that clause, even if it repeats a word of the claim.
  const end = Math.max(
    ...claim.filter(isContent).map(({ term }) => evidence.findIndex((token) => token.term === term)),
  );
  const isBeyond = (token: Token, at: number): boolean =>
    token.kind === 'negation' &&
    at > end &&
    evidence.slice(at).some(({ kind: next, term }) => next === 'word' && !stated.has(term));
  const governing = evidence.filter((token, at) => !isBeyond(token, at));
  const touched = scopesOf(governing, kind, scopeLength).filter(
    (scope) => scope.filter((term) => stated.has(term)).length > scope.length / 3,
  );
  if (kind !== 'negation') return touched.length > 0 && !claim.some((token) => token.kind === kind);
  const negated = scopesOf(claim, kind, 4).flat();
  return touched.some((scope) => !scope.some((term) => negated.includes(term)));
}

function qualifierFaults(claim: Token[], evidence: Token[]): string[] {
  const negated = scopesOf(evidence, 'negation', 4).flat();
  const claimScopes = scopesOf(claim, 'negation', 2);
  const addsNegation =
    claimScopes.length > termsOfKind(evidence, 'negation').length ||
    claimScopes.some((scope) => !scope.some((term) => negated.includes(term)));
  const stated = new Set(claim.map(({ term }) => term));
  const isThwarted =
    !claim.some(({ kind, term }) => kind === 'negation' || THWARTING.has(term)) &&
    scopesOf(evidence, THWARTING, 2).some((scope) => scope.length > 0 && scope.every((term) => stated.has(term)));
  return [
    addsNegation && 'The claim adds a negation that the evidence lacks.',
    drops('negation', claim, evidence, 2) && 'The claim drops a negation.',
    isThwarted && 'The claim states as done what the evidence says was only tried, meant or refused.',
    drops('hedge', claim, evidence, 2) && 'The claim drops a hedge, and states as certain what the evidence does not.',
    drops('attribution', claim, evidence, 4) &&
      'The claim drops an attribution, and states as fact what the evidence only reports.',
  ].filter((fault) => fault !== false);
}

/** `context` holds the other names that the claim may use: its page's title, and its source's name and year. */
export function checkClaim(claim: string, evidence: string, context: string = ''): CheckResult {
  const sentences = sentencesOf(evidence).map(tokensOf);
  const [stated, given, around] = [tokensOf(claim), sentences.flat(), tokensOf(context)];
  const spelling = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');
  if (stated.length > 0 && sentences.some((sentence) => spelling(sentence) === spelling(stated)))
    return { ok: true, reasons: [], onlyWording: false };
  const drawnOn = sentencesDrawnOn(stated, sentences);
  const known = new Set([...given, ...around].map(({ term }) => term));
  const inEvidence = new Set(given.map(({ term }) => term));
  const reasons = [
    ...figureFaults(
      stated,
      drawnOn.flatMap((sentence) => [...sentence, FULL_STOP]),
      around,
    ),
    ...wordFaults(stated, drawnOn, known),
    ...qualifierFaults(stated, drawnOn.flat()),
  ];
  if (isShuffled(stated, given, ({ kind }) => kind === 'number')) reasons.push('The figures have changed places.');
  if (isShuffled(stated, given, (token) => token.kind === 'word' && token.isCapitalised && !isMonth(token)))
    reasons.push('The names have changed places.');
  if (!stated.some(({ kind, term }) => kind !== 'glue' && inEvidence.has(term)))
    reasons.push('The claim takes nothing from the evidence.');
  return {
    ok: reasons.length === 0,
    reasons,
    onlyWording: reasons.length === 1 && reasons[0]!.startsWith(LACKS_WORDS),
  };
}

const HEADING_WORDS =
  stems(`overview background history origin design structure method approach training result finding application
  use example limitation criticism reception definition property evaluation comparison development construction operation impact
  effect type variant feature architecture performance data cost challenge future outlook process principle concept early`);

/** Whether a title, alias or heading holds no name or figure that `evidence` lacks. */
export function isGroundedName(name: string, evidence: string): boolean {
  const known = new Set(tokensOf(evidence).map(({ term }) => term));
  const parts = tokensOf(name).filter(({ kind }) => kind !== 'glue');
  const lacking = parts.filter(({ term }) => !known.has(term) && !HEADING_WORDS.has(term));
  return (
    parts.length > 0 &&
    lacking.length <= parts.length / 2 &&
    !lacking.some(({ kind, isCapitalised }) => kind === 'number' || isCapitalised)
  );
}
