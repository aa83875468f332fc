/** Turns the pieces that a search found into evidence, with the marks and neighbours that each needs. */
import { lineCitationsIn } from '../markdown/line-citations';
import { plainText } from '../markdown/plain';
import { splice } from '../markdown/splice';
import type { Database } from '../store/database';
import { claimsWhere, IS_ORIGINAL, type StoredClaim } from '../store/queries';
import { sentenceSpans } from '../text/sentences';
import { openDisputes, standingOf } from '../trust/standing';
import { type Mark, markFinder } from './marks';
import { isClaim } from './pieces';

/** Words that can be opened where they stand. */
export interface Quotation {
  source: string;
  quote: string;
  name: string;
  fragment?: string;
  firstLine?: number;
  lastLine?: number;
  version?: string;
  /** The name of the wiki that holds it, if that is not the open one. "Manual" for Ibid's own. */
  wiki?: string;
}

interface Sentence extends Quotation {
  text: string;
  relevance?: number;
  opensLine?: boolean;
}

export interface ContextItem {
  /** The page, note or source that holds it. */
  path: string;
  title: string;
  section: string;
  text: string;
  wiki?: string;
  /** What a reader should know of its file, such as "decision, superseded" or "stale". */
  role?: string;
  /** A claim's id; absent for a passage. */
  claim?: string;
  /** The claims on the other side of its disputes. */
  needs?: string[];
  mark?: Mark;
  /** Where it holds, if the user kept it beside a claim that it clashes with. */
  scope?: string;
  /** A claim's evidence, or each sentence of a passage. */
  quotations: Sentence[];
  /** Orders the items of one file. */
  position: number;
  score: number;
}

interface PassageRow {
  path: string;
  title: string;
  section: string;
  text: string;
  markdown: string | null;
}

/** An entry of a list such as "See also" states nothing. */
const BARE_LINK = /^!?\[\[[^\]]+\]\]$/;
const NEIGHBOUR_SHARE = 0.9;
const LEANS_BACK = /^(It|Its|He|His|She|Her|They|Their|This|These|That|Those|There|Such|However|But)\b/;

/** A passage with only some of its sentences. An ellipsis stands where others were. */
export function withSentences(item: ContextItem, keeps: (index: number) => boolean): ContextItem {
  const parts = item.quotations.map(({ text, opensLine }, index) =>
    keeps(index) ? `${index > 0 && !keeps(index - 1) ? ' … ' : opensLine ? '\n' : ' '}${text}` : '',
  );
  const text = parts
    .join('')
    .replace(/(?<=[。！？]) (?!…)/g, '')
    .trim();
  return { ...item, text, quotations: item.quotations.filter((_sentence, index) => keeps(index)) };
}

/** Another tool's citation stands between a full stop and its space, and would join two sentences. */
function citedSentencesOf(line: string): string[] {
  const blanks = lineCitationsIn(line).map(({ start, end }) => ({ start, end, insert: ' '.repeat(end - start) }));
  return sentenceSpans(splice(line, blanks)).map(({ start, end }) => line.slice(start, end));
}

export function sentencesIn({ path, title, text, markdown }: Omit<PassageRow, 'section'>): Sentence[] {
  return (markdown ?? text).split('\n').flatMap((line) =>
    citedSentencesOf(line)
      .map((quote, index) => ({
        source: path,
        name: title,
        quote,
        text: markdown ? plainText(quote) : quote,
        opensLine: index === 0,
      }))
      .filter((sentence) => sentence.text && !BARE_LINK.test(sentence.quote)),
  );
}

function roleOf(db: Database, path: string): string | undefined {
  const { type, status } = db.one<Record<string, string | null>>(
    'SELECT type, status FROM documents WHERE path = ?',
    path,
  )!;
  const kind = /^(decision|reference)$/.test(type ?? '') ? type : /^wiki\/(decision|reference)s\//.exec(path)?.[1];
  const isNotable = kind || /^(stale|superseded|deprecated|rejected|proposed)/.test(status ?? '');
  return [kind, isNotable && status].filter(Boolean).join(', ') || undefined;
}

/** `scores` is by piece. `relevanceOf` weighs a sentence, for when a passage has to be cut down. */
export function itemsOf(
  db: Database,
  scores: Map<number, number>,
  relevanceOf: (text: string) => number,
): ContextItem[] {
  const { disputed, superseded, scopes, partners } = standingOf(db);
  const disputes = openDisputes(db);
  const markOf = markFinder(db);
  const served = (condition: string, ...values: (string | number)[]): StoredClaim[] =>
    claimsWhere(db, `${condition} AND NOT d.hidden AND ${IS_ORIGINAL}`, ...values);

  const claims = new Map<number, ContextItem>();
  const addClaim = (claim: StoredClaim, score: number): void => {
    const { row, id, page: path, pageTitle: title, section, text, evidence } = claim;
    if ((claims.get(row)?.score ?? 0) >= score) return;
    const mark = disputed.has(id) ? 'disputed' : superseded.has(id) ? 'superseded' : undefined;
    const needs = disputes.flatMap(({ claims: sides }) =>
      sides.includes(id) ? sides.filter((side) => side !== id) : [],
    );
    if (partners.has(id)) needs.push(partners.get(id)!);
    const quotations = evidence.map((citation) => ({ ...citation, text: citation.quote }));
    claims.set(row, {
      path,
      title,
      section,
      text,
      role: roleOf(db, path),
      claim: id,
      needs,
      mark,
      scope: scopes.get(id),
      quotations,
      position: row,
      score,
    });
    for (const other of needs.flatMap((side) => served('c.id = ?', side))) addClaim(other, score);
    // "It" and "they" mean nothing without the sentence before.
    const before = LEANS_BACK.test(text)
      ? served('c.row = ? AND d.path = ? AND c.paragraph = ?', row - 1, path, claim.paragraph)
      : [];
    for (const neighbour of before) addClaim(neighbour, score * NEIGHBOUR_SHARE);
  };

  const passages: ContextItem[] = [];
  for (const [piece, score] of scores) {
    if (isClaim(piece)) {
      for (const claim of served('c.row = ?', piece >> 1)) addClaim(claim, score);
      continue;
    }
    const { markdown, ...passage } = db.one<PassageRow>(
      'SELECT d.path, d.title, p.section, p.text, p.markdown FROM passages p JOIN documents d ON d.id = p.document WHERE p.row = ?',
      piece >> 1,
    )!;
    const quotations = sentencesIn({ ...passage, markdown }).map((each) => ({
      ...each,
      relevance: relevanceOf(each.text),
    }));
    passages.push({ ...passage, role: roleOf(db, passage.path), quotations, position: piece, score });
  }

  // The words behind a claim are served as that claim, with its mark, and not again as a passage.
  for (const { path, quotations, score } of passages) {
    for (const { quote } of quotations) {
      const marked = markOf(path, quote)?.claim;
      for (const claim of marked ? served('c.row = ?', marked.row) : []) addClaim(claim, score);
    }
  }
  const cited = [...claims.values()].flatMap((item) => item.quotations.map((quotation) => ({ ...quotation, item })));
  const rest = passages.map((passage) => {
    const claimsOf = passage.quotations.map(
      (own) => cited.find(({ source, quote }) => source === own.source && quote.includes(own.quote))?.item,
    );
    const most = Math.max(...passage.quotations.map(({ relevance }) => relevance!));
    for (const [index, item] of claimsOf.entries())
      if (item && passage.quotations[index]!.relevance === most) item.score = Math.max(item.score, passage.score);
    const item = withSentences(passage, (index) => !claimsOf[index]);
    // Only a claim whose page is hidden is still marked here.
    return { ...item, mark: item.quotations.map(({ quote }) => markOf(item.path, quote)?.mark).find(Boolean) };
  });
  return [...claims.values(), ...rest.filter(({ quotations }) => quotations.length > 0)];
}
