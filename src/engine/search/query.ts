/** What a person types into the search box. Any text is a valid query. */
import { sum } from '../collections';
import type { Database } from '../store/database';
import { tagKey } from '../store/metadata';
import { termsStartingWith } from '../store/vocabulary';
import { analyse } from '../text/analyser';
import { foldCase, isUnspaced, wordsOf } from '../text/words';
import { type Clause, clauseOf, frequencyOf, frequencyUpTo, queryTerms } from './terms';

export type Filters = Partial<Record<'type' | 'tag' | 'status' | 'source' | 'kind', string>>;

export interface Query {
  /** The words, without filters. */
  text: string;
  phrases: string[];
  filters: Filters;
}

const MAX_LENGTH = 2000;
const FILTER = /(?<=^|\s)(type|tag|status|source|kind):(?:"([^"]+)"|([^\s"]+))/g;
const PHRASE = /["“]([^"“”]+)["”]/g;
const SCANNED_COMPLETIONS = 120;
const COMPLETIONS = 12;
/** Completions that are in this many documents count as equally common. */
const COMMON_COMPLETION = 1000;
const MAX_PREFIXES = 4;
const COMPLETION_WEIGHT = 0.8;
const LONGEST_SUFFIX = 5;

const FILTER_SQL: Record<keyof Filters, string> = {
  type: 'SELECT id FROM documents WHERE type = ?1 COLLATE NOCASE',
  status: 'SELECT id FROM documents WHERE status = ?1 COLLATE NOCASE',
  kind: 'SELECT id FROM documents WHERE kind = ?1 COLLATE NOCASE',
  tag: `SELECT document AS id FROM facets WHERE facet = 'tag' AND (value = ?1 OR instr(value, ?1 || '/') = 1)`,
  source: `SELECT document AS id FROM facets WHERE facet = 'source'
           AND lower(substr('/' || value, -length(?1) - 1)) = lower('/' || ?1)`,
};

export function parseQuery(typed: string): Query {
  const filters: Filters = {};
  const text = typed
    .slice(0, MAX_LENGTH)
    .replace(FILTER, (_all, name: keyof Filters, quoted?: string, bare?: string) => {
      filters[name] = quoted ?? bare;
      return '';
    });
  return { text, filters, phrases: Array.from(text.matchAll(PHRASE), (match) => match[1]!) };
}

/** The documents that pass every filter and hold every phrase; undefined if there is neither. */
export function allowedBy(db: Database, { filters, phrases }: Query): Set<number> | undefined {
  const ids = (sql: string, value: string): number[] => db.array(`SELECT json_group_array(id) FROM (${sql})`, value);
  const lists = [
    ...Object.entries(filters)
      .filter(([, value]) => value)
      .map(([name, value]) => ids(FILTER_SQL[name as keyof Filters], name === 'tag' ? tagKey(value) : value)),
    ...phrases
      .map((phrase) => analyse(phrase).join(' '))
      .filter(Boolean)
      .map((terms) => ids('SELECT rowid AS id FROM document_terms WHERE document_terms MATCH ?', `"${terms}"`)),
  ];
  return lists.reduce<Set<number> | undefined>(
    (allowed, list) => new Set(allowed ? list.filter((id) => allowed.has(id)) : list),
    undefined,
  );
}

/** The terms of words that begin with `prefix`. The index holds stems, so "generati" has to find "gener" too. */
function completionsOf(db: Database, prefix: string): string[] {
  const longer = termsStartingWith(db, prefix, SCANNED_COMPLETIONS)
    .map((term) => ({ term, holding: frequencyUpTo(db, 'document', term, COMMON_COMPLETION) }))
    .filter(({ holding }) => holding > 0)
    .sort((a, b) => b.holding - a.holding)
    .slice(0, COMPLETIONS)
    .map(({ term }) => term);
  if (longer.length > 0) return longer;
  const stems = Array.from({ length: LONGEST_SUFFIX }, (_, cut) => prefix.slice(0, -cut - 1));
  const isLongEnough = (stem: string): boolean => stem.length >= Math.max(3, prefix.length / 2);
  return stems.filter((stem) => isLongEnough(stem) && frequencyOf(db, 'document', stem) > 0).slice(0, 1);
}

/** A word is a prefix if a star follows it, or if it comes last and either is unknown or `isTyping`. */
export function clausesOf(db: Database, { text }: Query, isTyping: boolean): Clause[] {
  const folded = foldCase(text);
  const isUnknown = (word: string): boolean =>
    analyse(word).length > 0 && sum(analyse(word), (term) => frequencyOf(db, 'document', term)) === 0;
  const prefixes = wordsOf(folded)
    .filter(({ text: word }) => word.length > 1 && !isUnspaced(word))
    .filter(({ text: word, end }) => folded[end] === '*' || (end === folded.length && (isTyping || isUnknown(word))))
    .slice(-MAX_PREFIXES)
    .map(({ text: word }) => clauseOf(db, ['document'], completionsOf(db, word)));
  return [
    ...queryTerms(text).map((term) => clauseOf(db, ['document'], [term])),
    ...prefixes.map(({ terms, weight }) => ({ terms, weight: weight * COMPLETION_WEIGHT })),
  ];
}
