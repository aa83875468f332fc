/** The one context builder: it needs no model, and serves answers, context packs and agents. */
import { plainText } from '../markdown/plain';
import type { Database } from '../store/database';
import { claimsWhere, type StoredClaim } from '../store/queries';
import { sentencesOf } from '../text/sentences';
import { estimateTokens } from '../text/tokens';
import { openDisputes, standingOf } from '../trust/standing';
import { queryTerms, rank } from './terms';

/** Words that can be opened where they stand. */
export interface Quotation {
  source: string;
  quote: string;
  name: string;
  fragment?: string;
  firstLine?: number;
  version?: string;
}

export interface ContextItem {
  /** The page, note or source that holds it. */
  path: string;
  title: string;
  text: string;
  /** A claim's id; absent for a passage. */
  claim?: string;
  mark?: 'disputed' | 'superseded';
  /** A claim's evidence, or each sentence of a passage. */
  quotations: (Quotation & { text: string })[];
  score: number;
}

export interface Context {
  items: ContextItem[];
  /** What matched but did not fit. */
  omitted: ContextItem[];
  tokens: number;
}

const CANDIDATES = 30;
const WEAKEST_SHARE = 0.3;

export function itemLine(item: ContextItem, number: number): string {
  return `[${number}] (${item.title}${item.mark ? `; ${item.mark}` : ''}) ${item.text}`;
}

function passageItem(db: Database, row: number, score: number): ContextItem {
  const { path, title, text, markdown } = db.one<{
    path: string;
    title: string;
    text: string;
    markdown: string | null;
  }>(
    'SELECT d.path, d.title, p.text, p.markdown FROM passages p JOIN documents d ON d.id = p.document WHERE p.row = ?',
    row,
  )!;
  const quotations = (markdown ?? text)
    .split('\n')
    .flatMap(sentencesOf)
    .map((quote) => ({ source: path, name: title, quote, text: markdown ? plainText(quote) : quote }));
  return { path, title, text, quotations, score };
}

export function buildContext(db: Database, goal: string, budget: number): Context {
  const terms = queryTerms(goal);
  const { disputed, superseded } = standingOf(db);
  const claimItem = ({ id, page, pageTitle, text, evidence }: StoredClaim, score: number): ContextItem => ({
    path: page,
    title: pageTitle,
    text,
    claim: id,
    mark: disputed.has(id) ? 'disputed' : superseded.has(id) ? 'superseded' : undefined,
    quotations: evidence.map((citation) => ({ ...citation, text: citation.quote })),
    score,
  });
  const normalised = (corpus: 'claim' | 'passage'): { row: number; score: number }[] => {
    const ranked = rank(db, corpus, terms, CANDIDATES);
    return ranked
      .map(({ row, score }) => ({ row, score: score / ranked[0]!.score }))
      .filter(({ score }) => score >= WEAKEST_SHARE);
  };

  const claims = normalised('claim').flatMap(({ row, score }) =>
    claimsWhere(db, 'c.row = ?', row).map((claim) => claimItem(claim, score)),
  );
  // A disputed claim never comes without its other side.
  for (const { claims: sides } of openDisputes(db)) {
    const found = claims.find((item) => sides.includes(item.claim!));
    const other = found && sides.find((id) => !claims.some((item) => item.claim === id));
    if (other) claims.push(...claimsWhere(db, 'c.id = ?', other).map((claim) => claimItem(claim, found.score)));
  }
  // The words behind a claim are served as that claim, with its mark, and not again as a passage.
  const served = claims.flatMap((item) => item.quotations);
  const passages = normalised('passage').flatMap(({ row, score }) => {
    const item = passageItem(db, row, score);
    const quotations = item.quotations.filter(
      ({ source, quote }) => !served.some((cited) => cited.source === source && cited.quote.includes(quote)),
    );
    return quotations.length > 0 ? { ...item, quotations, text: quotations.map(({ text }) => text).join(' ') } : [];
  });

  const context: Context = { items: [], omitted: [], tokens: 0 };
  for (const item of [...claims, ...passages].sort((a, b) => b.score - a.score)) {
    const tokens = estimateTokens(itemLine(item, 10));
    const fits = context.tokens + tokens <= budget;
    (fits ? context.items : context.omitted).push(item);
    if (fits) context.tokens += tokens;
  }
  return context;
}
