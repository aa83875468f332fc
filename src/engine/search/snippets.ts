import { maxBy, sum } from '../collections';
import type { Database } from '../store/database';
import { analyse } from '../text/analyser';
import { redactCredentials } from '../text/secrets';
import { sentenceSpans, type Span } from '../text/sentences';
import { foldCase, foldSpace, isUnspaced, truncate, wordsOf } from '../text/words';
import { termIndex } from './postings';
import { best, type Clause, type Scores, scoreRows } from './terms';

export interface Snippet {
  snippet: string;
  /** The matching words, as offsets in `snippet`. */
  highlights: Span[];
  /** The heading that it stands under. */
  section: string;
}

interface Piece {
  text: string;
  section: string;
}

const SNIPPET_LENGTH = 240;
const LEAD_IN = 60;
/** The pieces of a longer document are found through the index, and not read one by one. */
const READ_PIECES = 16;

function matchesIn(text: string, terms: Set<string>): Span[] {
  const words = wordsOf(text);
  const spans: Span[] = [];
  const hasPairs = [...terms].some((term) => term.length > 1 && isUnspaced(term) && text.includes(term));
  for (const [index, { text: word, start, end }] of words.entries()) {
    // One character of an unspaced script is seldom a word, so pairs are marked where there are any.
    const matches =
      hasPairs && isUnspaced(word)
        ? terms.has(word + words[index + 1]?.text) || terms.has(words[index - 1]?.text + word)
        : terms.has(analyse(word)[0] ?? '');
    if (!matches) continue;
    if (spans.at(-1)?.end === start) spans.at(-1)!.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

/** Returns a function that gives the part of a document that matches a query best. */
export function snippetMaker(db: Database, clauses: Clause[]): (document: number) => Snippet {
  const terms = new Set(clauses.flatMap((clause) => clause.terms));
  // A stem is nearly always the start of its word, once the "i" that stands for "y" is off.
  const stems = clauses.map(({ terms: each, weight }) => ({
    weight,
    each: each.map((term) => term.replace(/(?<=..)i$/, '')),
  }));
  const weightIn = (text: string): number => {
    const folded = foldCase(text);
    return sum(stems, ({ each, weight }) => (each.some((stem) => folded.includes(stem)) ? weight : 0));
  };
  const scores: Partial<Record<'claim' | 'passage', Scores>> = {};
  const piecesOf = (corpus: 'claim' | 'passage', document: number): Piece[] => {
    const select = `SELECT json_group_array(json_object('text', text, 'section', section)) FROM`;
    const pieces = db.array<Piece>(
      `${select} (SELECT * FROM ${corpus}s WHERE document = ? LIMIT ${READ_PIECES})`,
      document,
    );
    if (pieces.length < READ_PIECES) return pieces;
    const { documents } = termIndex(db, corpus);
    const found = best((scores[corpus] ??= scoreRows(db, corpus, clauses)), 3, (row) => documents[row] === document);
    return [...found.flatMap(({ row }) => db.array<Piece>(`${select} ${corpus}s WHERE row = ?`, row)), pieces[0]!];
  };

  return (document) => {
    const pieces = [...piecesOf('claim', document), ...piecesOf('passage', document)];
    const piece = maxBy(pieces, ({ text, section }) => weightIn(text) + weightIn(section) / 2);
    const text = redactCredentials(piece?.text ?? '');
    const sentence = maxBy(sentenceSpans(text), ({ start, end }) => weightIn(text.slice(start, end)));
    const rest = foldSpace(text.slice(sentence?.start));
    const cut = (from: number): Snippet => {
      const snippet = truncate(
        from > 0 ? `…${rest.slice(from).replace(/^\S{0,20}\s|^[\udc00-\udfff]/, '')}` : rest,
        SNIPPET_LENGTH,
      );
      return { snippet, highlights: matchesIn(snippet, terms), section: piece?.section ?? '' };
    };
    const opening = cut(0);
    return opening.highlights.length > 0 ? opening : cut((matchesIn(rest, terms)[0]?.start ?? 0) - LEAD_IN);
  };
}
