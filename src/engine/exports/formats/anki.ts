/** Anki's text import. A claim's id is its note's, so importing again updates cards and keeps their schedule. */
import { stringify } from 'csv-stringify/browser/esm/sync';
import { escapeUTF8 } from 'entities';
import { maxBy } from '../../collections';
import { slugOf } from '../../folder/safe-names';
import { isStopWord } from '../../text/analyser';
import type { Span } from '../../text/sentences';
import { foldSpace } from '../../text/words';
import { type ExportedClaim, type ExportedPage, type ExportFiles, markOf, type Snapshot } from '../snapshot';

const HEADER = '#separator:tab\n#html:true\n#columns:Front\tBack\tTags\tGUID\n#tags column:3\n#guid column:4\n';
const FIGURE = /(?<![\p{sc=Latin}\d])\d+([.,]\d+)*%?/gu;
const NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}-]+( \p{Lu}[\p{L}-]+)*/gu;

const words = new Intl.Segmenter(undefined, { granularity: 'word' });
/** Anki would play `[sound:…]` and typeset `[latex]` and `\(`. */
const html = (text: string): string =>
  escapeUTF8(foldSpace(text)).replace(/[[\\]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** What to ask for: a figure, else a name, else the longest word. The title is on the card, so no part of it. */
function gapIn(text: string, title: string): Span | undefined {
  const isNew = (word: string): boolean => !title.toLowerCase().includes(word.toLowerCase());
  const match = [...text.matchAll(FIGURE), ...text.matchAll(NAME)].find(([found]) => isNew(found));
  if (match) return { start: match.index, end: match.index + match[0].length };
  const candidates = [...words.segment(text)].filter(
    ({ segment, isWordLike }) => isWordLike && isNew(segment) && !isStopWord(segment.toLowerCase()),
  );
  const longest = maxBy(candidates, ({ segment }) => segment.length);
  return longest && { start: longest.index, end: longest.index + longest.segment.length };
}

function cardOf(page: ExportedPage, { id, text, evidence }: ExportedClaim): string[][] {
  const gap = gapIn(text, page.title);
  if (!gap) return [];
  const front = `<b>${html(page.title)}</b><br>${html(`${text.slice(0, gap.start)}_____${text.slice(gap.end)}`)}`;
  const quotes = evidence.map(({ quote, name }) => `<blockquote>“${html(quote)}” — ${html(name)}</blockquote>`);
  const back = `<b>${html(text.slice(gap.start, gap.end))}</b>${quotes.join('')}`;
  return [[front, back, ['ibid', ...[page.title, ...page.tags].map(slugOf)].join(' '), `ibid-${id}`]];
}

export function render({ pages }: Snapshot): ExportFiles {
  const cards = pages.flatMap((page) =>
    page.claims.filter((claim) => !claim.isBlock && !markOf(claim)).flatMap((claim) => cardOf(page, claim)),
  );
  return new Map([['cards.txt', HEADER + stringify(cards, { delimiter: '\t' })]]);
}
