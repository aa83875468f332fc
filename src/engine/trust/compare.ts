/** What code alone can tell of two near-identical statements. */
import { unique } from '../collections';
import { checkClaim } from './check';
import { isContent, isMonth, isReported, isYear, termsOfKind, type Token, tokensOf } from './reading';

export type Comparison = { relation: 'same' } | { relation: 'opposed' | 'newer' | 'older'; why: string };

const QUANTITY = /^(one|hundred|thousand|[mb]illion|trillion)$/i;
const QUANTIFIER = /^(Only|Just|Over|Under|Some|All|Another|Since|Until|After|Before|Between)$/;
const MIN_SHARED = 0.85;
const SUBJECT_LENGTH = 5;
const LONG_STATEMENT = 12;
/** An attribution with fewer words than this after it, as in ", critics say", covers what came before it. */
const REPORTED_CLAUSE = 6;

interface Statement {
  wording: string[];
  names: string[];
  figures: string[];
  isNegated: boolean;
}

/**
 * "Phase 2" and "Apollo 11" are names, and do not disagree with "Phase 3" or "Apollo 12". Past the subject of a
 * long sentence, though, another number is another account of the same thing.
 */
function isLabel(tokens: Token[], index: number): boolean {
  if (index >= SUBJECT_LENGTH && tokens.filter(isContent).length >= LONG_STATEMENT) return false;
  const previous = tokens[index - 1];
  return (
    !!previous &&
    previous.kind === 'word' &&
    previous.isCapitalised &&
    !isMonth(previous) &&
    !QUANTIFIER.test(previous.text) &&
    tokens[index]!.term.length < 4
  );
}

function statementOf(text: string): Statement {
  const tokens = tokensOf(text);
  const isFigure = ({ kind, text: written }: Token, index: number): boolean =>
    (kind === 'number' && !isLabel(tokens, index)) || isMonth({ text: written }) || QUANTITY.test(written);
  const rest = tokens.filter(
    (token, index) => !isFigure(token, index) && (token.kind === 'word' || token.kind === 'number'),
  );
  return {
    wording: unique(rest.map(({ term }) => term)),
    names: rest.filter(({ kind, isCapitalised }) => isCapitalised || kind === 'number').map(({ term }) => term),
    figures: tokens
      .filter(isFigure)
      .map(({ term, text: written }) => (isMonth({ text: written }) ? written : /^one$/i.test(written) ? '1' : term)),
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

/** Whether either only reports a view, unless the two part ways before a report that both then give word for word. */
function differInReport(known: string, text: string): boolean {
  if (!isReported(known) && !isReported(text)) return false;
  const [a, b] = [known, text].map((statement) => {
    const tokens = tokensOf(statement);
    const at = tokens.findIndex(({ kind }) => kind === 'attribution');
    return at < 0 ? [] : tokens.slice(at).map(({ term }) => term);
  });
  return a!.length <= REPORTED_CLAUSE || a!.join() !== b!.join();
}

/** On the page "Kestrel Dam", "Kestrel Dam", "the dam" and "it" all stand for one subject. */
function withSubject(statement: Statement, other: Statement, text: string, subject: string[]): Statement {
  const [own, theirs] = [statement, other].map(({ wording }) => subject.filter((term) => wording.includes(term)));
  const isNested = own!.every((term) => theirs!.includes(term)) || theirs!.every((term) => own!.includes(term));
  if (!isNested || (own!.length === 0 && !/^(It|Its|He|His|She|Her|They|Their)\b/.test(text))) return statement;
  const without = (terms: string[]): string[] => terms.filter((term) => !subject.includes(term));
  return { ...statement, wording: ['', ...without(statement.wording)], names: without(statement.names) };
}

/**
 * How `text` stands to the `known` statement; undefined where they are simply two statements. `title` is that of
 * the page that both belong on, if there is one.
 */
export function compareStatements(known: string, text: string, title: string = ''): Comparison | undefined {
  if (known === text) return { relation: 'same' };
  const [a, b] = [statementOf(known), statementOf(text)];
  const subject = statementOf(title).wording;
  const isAlike =
    areNearIdentical(a, b) ||
    (subject.length > 0 && areNearIdentical(withSubject(a, b, known, subject), withSubject(b, a, text, subject)));
  if (!isAlike || differInReport(known, text) || a.figures.length !== b.figures.length) return undefined;
  const differing = a.figures.flatMap((figure, index) =>
    figure === b.figures[index] ? [] : [[figure, b.figures[index]!] as const],
  );
  if (a.isNegated !== b.isNegated)
    return differing.length === 0 ? { relation: 'opposed', why: 'One denies what the other states.' } : undefined;
  if (differing.length === 0) return checkClaim(known, text, title).ok ? { relation: 'same' } : undefined;

  const why = `One gives ${differing.map(([figure]) => figure).join(' ')}, the other ${differing.map(([, figure]) => figure).join(' ')}.`;
  const years = differing.find((pair) => pair.every((figure) => isYear(figure)));
  const isDate = (figure: string): boolean =>
    isYear(figure) ||
    isMonth({ text: figure }) ||
    a.figures.some((other, at) => isMonth({ text: other }) && Math.abs(a.figures.indexOf(figure) - at) === 1);
  // Another figure for another year is a second measurement, not a disagreement.
  const isSnapshot = /\bas of\b/i.test(`${known} ${text}`);
  if (years && differing.some(([figure]) => !isDate(figure)))
    return isSnapshot ? { relation: years[1] > years[0] ? 'newer' : 'older', why } : undefined;
  // The same figure as of another year is no disagreement either.
  const redates = years && differing.length === 1 && new RegExp(`\\bas of (\\w+,? ){0,2}${years[0]}`, 'i').test(known);
  return redates ? undefined : { relation: 'opposed', why };
}

/** The latest year that a statement names. */
export function yearIn(statement: string): string | undefined {
  return termsOfKind(tokensOf(statement), 'number')
    .filter((figure) => isYear(figure))
    .sort()
    .at(-1);
}
