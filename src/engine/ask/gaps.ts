import { unique } from '../collections';
import { suggestSpelling } from '../search/spelling';
import { frequencyOf } from '../search/terms';
import { analyse } from '../text/analyser';
import { properNames } from '../text/names';
import type { Wiki } from '../wiki';
import type { Answer } from './answer';

const MAX_SEARCHES = 4;
const CLOSEST_PAGES = 3;

/** Adds what to try after a gap: the question's keywords, a respelling, its names, its rarest known words, and the closest pages. */
export async function withLeads({ db, search }: Wiki, answer: Answer, goal: string): Promise<Answer> {
  const words = (goal.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter((word) => analyse(word).length > 0);
  const frequency = (word: string): number => frequencyOf(db, 'document', analyse(word)[0]!);
  const known = words
    .filter((word) => word.length > 3 && frequency(word) > 0)
    .sort((a, b) => frequency(a) - frequency(b));
  const keywords = words.slice(0, 8).join(' ');
  const names = properNames(goal);
  const searches = unique([
    keywords,
    suggestSpelling(db, words.filter((word) => !names.some((name) => name.includes(word))).join(' ')) ?? '',
    ...names,
    ...known.filter((word) => !names.some((name) => name.includes(word))),
  ]);
  const hits = await search.find(keywords, CLOSEST_PAGES);
  const pages = hits
    .filter(({ score }) => score >= hits[0]!.score / 2)
    .map(({ path, title, kind }) => ({ path, title, kind }));
  const leads = searches.filter(Boolean).slice(0, MAX_SEARCHES);
  const hint = leads.length > 0 ? `\n\nSearches to try: ${leads.map((lead) => `“${lead}”`).join(', ')}.` : '';
  return { ...answer, answer: answer.answer + hint, searches: leads, pages };
}
