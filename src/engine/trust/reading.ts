/** Reads a statement into the parts that must survive a restatement: figures, names, negation, hedges, attribution. */
import { isStopWord, stemOfWord } from '../text/analyser';
import { foldCase, isUnspaced, UNSPACED } from '../text/words';
import { baseForm, numberSpelled, respelled } from './spellings';

export type TokenKind = 'number' | 'negation' | 'hedge' | 'attribution' | 'glue' | 'word';

export interface Token {
  /** As written. */
  text: string;
  /** Equal for spellings that mean the same: "1,000" and "1000", "built" and "Built". */
  term: string;
  kind: TokenKind;
  isCapitalised: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const NEGATIONS =
  words(`not no never none neither nor without cannot nobody nothing nowhere non unable excluding except nicht kein keine keinen
  keiner keinem keines nie niemals ohne pas jamais aucun aucune sans nunca ningun ninguna nao не нет ни без لا لم لن ليس 不 没 沒 无 無 未 非`);
const HEDGES =
  words(`may might could possibly possible perhaps probably likely unlikely apparently seems seem seemed appears
  suggests suggest suggested roughly approximately nearly almost estimated potentially presumably sometimes usually often
  typically expected planned vermutlich vielleicht etwa konnte`);
const ATTRIBUTIONS =
  words(`allege alleges alleged allegedly reportedly supposedly rumoured rumored according argue argues argued
  believe believes believed contend contends contended assert asserts asserted claim claims claimed say says said insist insists
  think thinks laut angeblich`);
/** Words that join statements and assert nothing. */
const GLUE =
  words(`also however thus hence while whereas both each its itself own here other another about through via within
  one ones called known named termed described describes describe refers refer notes note noted reports report reported writes
  states stated observes presents used uses use using example instance including includes include similarly likewise addition
  additionally furthermore moreover respectively et al can having given kind type way author authors
  listed name total well located situated considered imply implies
  der die das ein eine einer einen einem und ist sind von zu im den dem des le la les un une de du est el los las y`);
/** These hedge a figure, and nothing else. */
const ROUNDINGS = words('about around circa');
const MONTH = /^(January|February|March|April|May|June|July|August|September|October|November|December)$/;

export const isMonth = ({ text }: Pick<Token, 'text'>): boolean => MONTH.test(text);
export const isYear = (figure: string): boolean => /^(1\d|20)\d\d$/.test(figure);
export const isContent = ({ kind }: Token): boolean => kind === 'word' || kind === 'number';

const TOKEN = new RegExp(
  `(?<![\\p{L}\\p{N}])[A-Z]{1,2}\\d{1,3}\\b(?![.,]\\d)|(?:(?<![\\p{L}\\p{N})])[-−](?=\\p{Nd}))?\\p{N}+(?:[.,]\\p{Nd}+)*|n['’]t\\b|[%$€£¥°]|[${UNSPACED}]|(?:(?![${UNSPACED}]|n['’]t\\b)[\\p{L}\\p{M}])+`,
  'gu',
);

function kindOf(word: string, text: string, isFirst: boolean): TokenKind {
  if (NEGATIONS.has(word) || /^n['’]t$/.test(word)) return 'negation';
  // "May" is a month, and "US" or "IT" a name.
  if (!isFirst && (text === 'May' || /^\p{Lu}{2}/u.test(text))) return 'word';
  if (HEDGES.has(word)) return 'hedge';
  if (ATTRIBUTIONS.has(word)) return 'attribution';
  return isStopWord(word) || GLUE.has(word) ? 'glue' : 'word';
}

export function tokensOf(statement: string): Token[] {
  const tokens = (respelled(statement).match(TOKEN) ?? []).map((text, index): Token => {
    const word = foldCase(text);
    const isCapitalised = /\p{Lu}/u.test(text);
    const spelledNumber = numberSpelled(word);
    if (/^\P{L}*\p{N}|^[〇零一二三四五六七八九十百千万萬亿億两]$/u.test(text) || spelledNumber !== undefined) {
      const term = String(spelledNumber ?? word.replace('−', '-').replace(/,(?=\d{3}(\D|$))/g, ''));
      return { text, term, kind: 'number', isCapitalised: false };
    }
    const term = isUnspaced(word) ? word : stemOfWord(baseForm(word));
    return { text, term, kind: kindOf(word, text, index === 0), isCapitalised };
  });
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    if (next?.kind === 'number' || /^[$€£¥]$/.test(next?.text ?? '')) {
      if (ROUNDINGS.has(token.text.toLowerCase())) token.kind = 'hedge';
      // "No. 5" denies nothing, and "May 5" is a date wherever it stands.
      if (token.text === 'No' || token.text === 'May') token.kind = 'word';
    }
  }
  return tokens;
}

export function termsOfKind(tokens: Token[], kind: TokenKind): string[] {
  return tokens.filter((token) => token.kind === kind).map((token) => token.term);
}

/** For each token of this kind, or with one of these terms, the first words or figures that it governs. */
export function scopesOf(tokens: Token[], kind: TokenKind | Set<string>, length: number): string[][] {
  return tokens.flatMap((token, index) => {
    if (typeof kind === 'string' ? token.kind !== kind : !kind.has(token.term)) return [];
    const governed = tokens.slice(index + 1, index + 12).filter(isContent);
    const scope =
      governed.length > 0
        ? governed
        : tokens
            .slice(0, index)
            .filter((previous) => previous.kind === 'word')
            .reverse();
    return [scope.slice(0, length).map(({ term }) => term)];
  });
}

/** A source that cites a count stands behind it. */
const CITES_DATA = /\baccording to (?=(\S+ ){0,3}(census|statistics|records|data|measurements)\b)/gi;

/** Whether the statement only reports what someone else holds, as in "critics allege". */
export function isReported(statement: string): boolean {
  return tokensOf(statement.replace(CITES_DATA, '')).some((token) => token.kind === 'attribution');
}
