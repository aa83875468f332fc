/** The first gate: by code alone, is everything that a claim asserts in its evidence? */
import { unique } from '../collections';
import { stemOfWord } from '../text/analyser';
import { scopesOf, termsOfKind, type Token, type TokenKind, tokensOf } from './reading';

export interface CheckResult {
  ok: boolean;
  reasons: string[];
  /** Whether its one fault is ordinary words that the evidence lacks. */
  onlyWording: boolean;
}

const stems = (list: string): Set<string> => new Set(list.split(/\s+/).map(stemOfWord));

const UNITS =
  stems(`percent $ € £ ¥ ° hundred thousand million billion trillion dozen mm cm m km meter mile foot feet inch mg g kg
  gram ton tonne pound ml l litre liter second minute hour day week month year decade century w kw mw gw kwh mwh gwh watt kilowatt
  megawatt gigawatt kb mb gb tb hz khz mhz ghz c f k dollar euro bc ad`);
/** One of these can turn a statement round, so none may be brought in. */
const DECISIVE =
  stems(`all only every always most least more less fewer first last before after above below over under best worst
  better worse higher lower highest lowest larger smaller largest smallest older younger oldest earlier later faster slower
  increase decrease rise fall rose fell win won lose lost north south east west cause because prevent half twice same different
  true false fail succeed support oppose accept reject positive negative safe unsafe`);
/** The share of a claim's words that may be its own. */
const OWN_WORDS = 0.1;
const LACKS_WORDS = 'The evidence lacks the words';

const quoted = (tokens: Token[]): string => unique(tokens.map(({ text }) => `“${text}”`)).join(', ');

function neighbours(tokens: Token[], index: number): { before?: string; after?: string } {
  return { before: tokens[index - 1]?.term, after: tokens[index + 1]?.term };
}

/** Whether `reference` has this figure with the same unit and, if `inPlace`, beside one of the same words. */
function holdsFigure(reference: Token[], claim: Token[], index: number, inPlace: boolean): boolean {
  const { before, after } = neighbours(claim, index);
  const unit = after !== undefined && UNITS.has(after) ? after : undefined;
  return reference.some((token, at) => {
    if (token.term !== claim[index]!.term) return false;
    const there = neighbours(reference, at);
    // In a range, the unit follows the last figure only.
    if (unit && !reference.slice(Math.max(0, at - 1), at + 4).some(({ term }) => term === unit)) return false;
    if (/^(thousand|[mb]illion|trillion|percent)$/.test(there.after ?? '') && there.after !== after) return false;
    return (
      !inPlace || (before !== undefined && there.before === before) || (after !== undefined && there.after === after)
    );
  });
}

function figureFaults(claim: Token[], evidence: Token[], context: Token[]): string[] {
  const figures = unique(termsOfKind(evidence, 'number'));
  const faulty = claim.filter((token, index) => {
    if (token.kind !== 'number') return false;
    const datesTheSource = claim[index - 2]?.term === 'as' && claim[index - 1]?.term === 'of';
    return (
      !holdsFigure(evidence, claim, index, figures.length > 1) && !holdsFigure(context, claim, index, !datesTheSource)
    );
  });
  const faults =
    faulty.length > 0
      ? [`The evidence does not give the figure ${quoted(faulty)}, or gives it for something else.`]
      : [];
  const order = unique(termsOfKind(claim, 'number')).filter((figure) => figures.includes(figure));
  const isReordered = order.join() !== figures.filter((figure) => order.includes(figure)).join();
  const skeleton = (tokens: Token[]): string =>
    tokens.map(({ kind, term }) => (kind === 'number' ? '#' : term)).join(' ');
  if (isReordered && skeleton(evidence).includes(skeleton(claim))) faults.push('The figures have changed places.');
  return faults;
}

function wordFaults(claim: Token[], known: Set<string>): string[] {
  const words = claim.filter(({ kind }) => kind === 'word');
  const missing = words.filter(({ term }) => !known.has(term));
  const names = missing.filter(({ isCapitalised }) => isCapitalised);
  const decisive = missing.filter(
    ({ term, isCapitalised }) =>
      !isCapitalised && (DECISIVE.has(term) || UNITS.has(term) || known.has(term.replace(/^(un|in|im|dis|non)/, ''))),
  );
  if (names.length > 0) return [`The evidence does not name ${quoted(names)}.`];
  if (decisive.length > 0) return [`The evidence does not say ${quoted(decisive)}.`];
  return missing.length > words.length * OWN_WORDS ? [`${LACKS_WORDS} ${quoted(missing)}.`] : [];
}

/** Whether the evidence qualifies, with a word of this kind, something that the claim states without one. */
function drops(kind: TokenKind, claim: Token[], evidence: Token[], scopeLength: number): boolean {
  const stated = new Set(claim.map(({ term }) => term));
  const touched = scopesOf(evidence, kind, scopeLength).filter(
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
  return [
    addsNegation && 'The claim adds a negation that the evidence lacks.',
    drops('negation', claim, evidence, 2) && 'The claim drops a negation.',
    drops('hedge', claim, evidence, 2) && 'The claim drops a hedge, and states as certain what the evidence does not.',
    drops('attribution', claim, evidence, 4) &&
      'The claim drops an attribution, and states as fact what the evidence only reports.',
  ].filter((fault) => fault !== false);
}

/** `context` holds the other names that the claim may use: its page's title, and its source's name and year. */
export function checkClaim(claim: string, evidence: string, context: string = ''): CheckResult {
  const [stated, given, around] = [tokensOf(claim), tokensOf(evidence), tokensOf(context)];
  const known = new Set([...given, ...around].map(({ term }) => term));
  const inEvidence = new Set(given.map(({ term }) => term));
  const reasons = [
    ...figureFaults(stated, given, around),
    ...wordFaults(stated, known),
    ...qualifierFaults(stated, given),
  ];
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
