/** What code alone can tell of two near-identical statements. */
import { unique } from '../collections';
import { checkClaim } from './check';
import { isReported, termsOfKind, type Token, tokensOf } from './reading';

export type Comparison = { relation: 'same' } | { relation: 'opposed' | 'newer'; why: string };

const MONTH = /^(January|February|March|April|May|June|July|August|September|October|November|December)$/;
const YEAR = /^(1\d|20)\d\d$/;
const MIN_SHARED = 0.85;

interface Statement {
  wording: string[];
  names: string[];
  figures: string[];
  isNegated: boolean;
}

/** "Phase 2" and "Apollo 11" are names, and do not disagree with "Phase 3" or "Apollo 12". */
function isLabel(tokens: Token[], index: number): boolean {
  const previous = tokens[index - 1];
  return (
    !!previous &&
    previous.kind === 'word' &&
    previous.isCapitalised &&
    !MONTH.test(previous.text) &&
    tokens[index]!.term.length < 4
  );
}

function statementOf(text: string): Statement {
  const tokens = tokensOf(text);
  const isFigure = ({ kind, text: written }: Token, index: number): boolean =>
    (kind === 'number' && !isLabel(tokens, index)) || MONTH.test(written);
  const rest = tokens.filter(
    (token, index) => !isFigure(token, index) && (token.kind === 'word' || token.kind === 'number'),
  );
  return {
    wording: unique(rest.map(({ term }) => term)),
    names: rest.filter(({ kind, isCapitalised }) => isCapitalised || kind === 'number').map(({ term }) => term),
    figures: tokens.filter(isFigure).map(({ term, text: written }) => (MONTH.test(written) ? written : term)),
    isNegated: termsOfKind(tokens, 'negation').length % 2 === 1,
  };
}

function areNearIdentical(a: Statement, b: Statement): boolean {
  const [inA, inB] = [
    a.wording.filter((term) => b.wording.includes(term)),
    b.wording.filter((term) => a.wording.includes(term)),
  ];
  const sharesNames =
    a.names.every((name) => b.wording.includes(name)) && b.names.every((name) => a.wording.includes(name));
  // One may add a word, but a word swapped for another makes it a statement about something else.
  const swapsWord = inA.length < a.wording.length && inB.length < b.wording.length;
  const isClose = inA.length >= 2 && inA.length >= MIN_SHARED * Math.max(a.wording.length, b.wording.length) - 0.5;
  return isClose && sharesNames && !swapsWord && inA.join() === inB.join();
}

/** How `text` stands to the `known` statement; undefined where they are simply two statements. */
export function compareStatements(known: string, text: string): Comparison | undefined {
  if (known === text) return { relation: 'same' };
  const [a, b] = [statementOf(known), statementOf(text)];
  if (!areNearIdentical(a, b) || isReported(known) || isReported(text) || a.figures.length !== b.figures.length)
    return undefined;
  const differing = a.figures.flatMap((figure, index) =>
    figure === b.figures[index] ? [] : [[figure, b.figures[index]!] as const],
  );
  if (a.isNegated !== b.isNegated)
    return differing.length === 0 ? { relation: 'opposed', why: 'One denies what the other states.' } : undefined;
  if (differing.length === 0) return checkClaim(known, text).ok ? { relation: 'same' } : undefined;

  const why = `One gives ${differing.map(([figure]) => figure).join(' ')}, the other ${differing.map(([, figure]) => figure).join(' ')}.`;
  const years = differing.find((pair) => pair.every((figure) => YEAR.test(figure)));
  const isDate = (figure: string): boolean =>
    YEAR.test(figure) ||
    MONTH.test(figure) ||
    a.figures.some((other, at) => MONTH.test(other) && Math.abs(a.figures.indexOf(figure) - at) === 1);
  // Another figure for another year is a second measurement, not a disagreement.
  if (years && differing.some(([figure]) => !isDate(figure)))
    return /\bas of\b/i.test(text) && years[1] > years[0] ? { relation: 'newer', why } : undefined;
  return { relation: 'opposed', why };
}

/** The latest year that a statement names. */
export function yearIn(statement: string): string | undefined {
  return termsOfKind(tokensOf(statement), 'number')
    .filter((figure) => YEAR.test(figure))
    .sort()
    .at(-1);
}
