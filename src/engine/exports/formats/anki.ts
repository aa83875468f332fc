/** Anki's text import. A claim's id is its note's, so importing again updates cards and keeps their schedule. */
import { escapeUTF8 } from 'entities';
import Papa from 'papaparse';
import { slugOf } from '../../folder/safe-names';
import { gapIn } from '../../text/gaps';
import { foldSpace } from '../../text/words';
import { type ExportedClaim, type ExportedPage, type ExportFiles, markOf, type Snapshot } from '../snapshot';

const HEADER = '#separator:tab\n#html:true\n#columns:Front\tBack\tTags\tGUID\n#tags column:3\n#guid column:4\n';

/** Anki would play `[sound:…]` and typeset `[latex]` and `\(`. */
const html = (text: string): string =>
  escapeUTF8(foldSpace(text)).replace(/[[\\]/g, (mark) => `&#${mark.charCodeAt(0)};`);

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
  return new Map([['cards.txt', `${HEADER}${Papa.unparse(cards, { delimiter: '\t', newline: '\n' })}\n`]]);
}
