/** Finds the claims and passages that bear on a goal: search, then one step along links and mentions. */
import { maxBy, unique } from '../collections';
import type { Database } from '../store/database';
import { resolveLink, SAVED_ANSWER } from '../store/queries';
import { isStopWord, termsOf } from '../text/analyser';
import { properNames } from '../text/names';
import { foldCase, isUnspaced, wordsOf } from '../text/words';
import { fuse } from './fusion';
import { termIndex } from './postings';
import { best, type Clause, clauseOf, queryTerms, type Ranked, type Scores, scoreRows } from './terms';
import type { Similarities } from './vector-table';

/** A piece's number is twice a passage's row, or twice a claim's row plus one. */
export const isClaim = (piece: number): boolean => piece % 2 === 1;

export interface Focus {
  similarities?: Similarities;
  /** A factor on the scores of a document's pieces. */
  weightOf?: (document: number) => number;
}

const CANDIDATES = 40;
/** How much of a piece's score comes from the rest of its document. */
const DOCUMENT_SHARE = 0.35;
const NAMED_BONUS = 0.3;
const SEEDS = 3;
const LINKS_PER_SEED = 4;
const LINK_SHARE = 0.6;
const BRIDGE_SHARE = 0.55;
const LONGEST_NAME = 8;
const MAX_NAMESAKES = 3;

export function pieceClauses(db: Database, terms: string[]): Clause[] {
  return terms.map((term) => clauseOf(db, ['claim', 'passage'], [term]));
}

/** The documents whose title or alias a text has. Of overlapping names, the longest counts. */
function mentionedIn(db: Database, text: string): number[] {
  const words = wordsOf(text).map((word) => word.text);
  const folded = words.map(foldCase);
  const keysAt = (at: number): string[] =>
    folded.slice(at, at + LONGEST_NAME).map((_word, length) => folded.slice(at, at + length + 1).join(' '));
  const known = db.all<{ key: string; document: number }>(
    'SELECT key, document FROM subjects WHERE key IN (SELECT value FROM json_each(?))',
    JSON.stringify(words.flatMap((_word, at) => keysAt(at))),
  );
  const found: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const key = keysAt(at).findLast((each) => known.some((subject) => subject.key === each));
    // One common word is no mention, unless it is written as a name.
    if (!key || (!key.includes(' ') && (isStopWord(key) || isUnspaced(key) || /^\P{Lu}/u.test(words[at]!)))) continue;
    const namesakes = known.filter((subject) => subject.key === key);
    if (namesakes.length <= MAX_NAMESAKES) found.push(...namesakes.map(({ document }) => document));
    at += key.split(' ').length - 1;
  }
  return unique(found);
}

class PieceFinder {
  private readonly unfit: Set<number>;

  constructor(
    private readonly db: Database,
    private readonly focus: Focus,
  ) {
    const sql = `SELECT json_group_array(id) FROM (SELECT id FROM documents WHERE type = '${SAVED_ANSWER}'
      UNION SELECT document FROM names WHERE link IN ('routing', 'wiki/routing') AND rank = 0)`;
    this.unfit = new Set(db.array<number>(sql));
  }

  find(goal: string): Ranked[] {
    const { db, focus } = this;
    const terms = queryTerms(goal);
    const own = this.scores(terms);
    const direct = fuse(own, focus.similarities?.pieces, CANDIDATES, (piece) => this.isFit(piece));
    const top = direct[0]?.score ?? 1;
    const scores = new Map(direct.map(({ row, score }) => [row, score / top]));
    const raise = (piece: number | undefined, score: (current: number) => number): void => {
      if (piece !== undefined) scores.set(piece, score(scores.get(piece) ?? 0));
    };
    const ranked = (): Ranked[] =>
      [...scores].map(([row, score]) => ({ row, score })).sort((a, b) => b.score - a.score);

    for (const document of mentionedIn(db, goal)) raise(this.bestOf(document, own), (score) => score + NAMED_BONUS);
    for (const seed of ranked().slice(0, SEEDS)) {
      const { text, path, title } = this.read(seed.row);
      const covered = termsOf(`${title} ${text}`);
      const open = terms.filter((term) => !covered.has(term));
      const rest = this.scores(open);
      const strength = Math.min(1, seed.score);
      const targets = this.linkedFrom(seed.row, path, text).flatMap((document) => this.bestOf(document, rest) ?? []);
      for (const piece of targets.sort((a, b) => (rest[b] ?? 0) - (rest[a] ?? 0)).slice(0, LINKS_PER_SEED))
        raise(piece, (score) => Math.max(score, Math.min(strength * 0.95, score / 2 + strength * LINK_SHARE)));

      // With no link to follow, the names that a piece brings up may lead to the rest of the goal.
      const names = queryTerms([title, ...properNames(text)].join(' ')).filter((term) => !terms.includes(term));
      const bridged = this.scores(names).map((score, piece) => Math.sqrt(score * rest[piece]!));
      const isElsewhere = (piece: number): boolean => this.documentOf(piece) !== this.documentOf(seed.row);
      const [bridge] = best(bridged, 1, (piece) => this.isFit(piece) && isElsewhere(piece));
      raise(bridge?.row, (score) => Math.max(score, strength * BRIDGE_SHARE));
    }
    return ranked();
  }

  private documentOf(piece: number): number {
    return termIndex(this.db, isClaim(piece) ? 'claim' : 'passage').documents[piece >> 1] ?? 0;
  }

  private isFit(piece: number): boolean {
    return !this.unfit.has(this.documentOf(piece));
  }

  /** By piece. Claims and passages are weighed as one corpus, so that their scores compare. */
  private scores(terms: string[]): Scores {
    const { db, focus } = this;
    const clauses = pieceClauses(db, terms);
    const documents = scoreRows(db, 'document', clauses);
    const corpora = (['passage', 'claim'] as const).map((corpus) => ({
      own: scoreRows(db, corpus, clauses),
      owners: termIndex(db, corpus).documents,
    }));
    const scores = new Float64Array(2 * Math.max(...corpora.map(({ own }) => own.length)));
    for (const [offset, { own, owners }] of corpora.entries()) {
      for (let row = 0; row < own.length; row++) {
        if (!own[row]) continue;
        const score = own[row]! * (1 - DOCUMENT_SHARE) + (documents[owners[row]!] ?? 0) * DOCUMENT_SHARE;
        scores[row * 2 + offset] = score * (focus.weightOf?.(owners[row]!) ?? 1);
      }
    }
    return scores;
  }

  /** A document's best piece, or else its first. */
  private bestOf(document: number, scores: Scores): number | undefined {
    if (this.unfit.has(document)) return undefined;
    const pieces = this.db.array<number>(
      `SELECT json_group_array(row * 2 + (corpus = 'claim')) FROM lengths INDEXED BY lengths_by_document
       WHERE document = ? AND corpus != 'document'`,
      document,
    );
    return maxBy(pieces, (piece) => scores[piece] ?? 0);
  }

  private read(piece: number): { text: string; path: string; title: string } {
    const table = isClaim(piece) ? 'claims' : 'passages';
    const sql = `SELECT p.text, d.path, d.title FROM ${table} p JOIN documents d ON d.id = p.document WHERE p.row = ?`;
    return this.db.one(sql, piece >> 1)!;
  }

  /** The documents that a piece mentions. If there are none, those that its page links to. */
  private linkedFrom(piece: number, path: string, text: string): number[] {
    const document = this.documentOf(piece);
    const mentioned = mentionedIn(this.db, text).filter((other) => other !== document);
    if (mentioned.length > 0) return mentioned;
    const links = this.db.column<string>('SELECT link FROM links WHERE document = ? LIMIT 20', document);
    return unique(links.flatMap((link) => resolveLink(this.db, link, path)?.id ?? [])).filter((id) => id !== document);
  }
}

/** Pieces by number, best first. The best match scores about 1. */
export function findPieces(db: Database, goal: string, focus: Focus): Ranked[] {
  return new PieceFinder(db, focus).find(goal);
}
