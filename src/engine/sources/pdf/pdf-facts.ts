/** A PDF's metadata is often left over from a template or an earlier draft, so the printed page has the last word. */
import { foldCase } from '../../text/words';
import type { Extracted } from '../extracted';
import { authorsIn, dateIn, datelineIn, doiIn } from '../facts';
import type { Paragraph } from './paragraphs';

export interface PdfInfo {
  Title?: string;
  Author?: string;
  Subject?: string;
}

const NAME = /^\p{Lu}[\p{Ll}.'’-]+( (\p{Lu}[\p{L}.'’-]*|van|von|de|der)){1,3}$/u;
const NO_PERSON = /\b(universit|institut|department|report|inc|ltd|group|edition|draft|the|for)/i;
const solid = (text: string): string => foldCase(text).replace(/[^\p{L}\p{N}]/gu, '');

/** One name under a title may be a subtitle, so it takes several, or an address beside it. */
function bylineOf(paragraphs: Paragraph[]): string[] {
  const [byline = '', below = ''] = paragraphs.map(({ text }) => text);
  const names = authorsIn(byline.replace(/^by /i, '').replace(/[\d*†‡∗]+(,\d+)*| e-?mail:.*| \S+@.*/gi, ''));
  const isByline = names.length > 1 || /^by /i.test(byline) || /@|universit/i.test(byline + below);
  return isByline && names.every((name) => NAME.test(name) && !NO_PERSON.test(name)) ? names : [];
}

/** `margins` is the first page's text that is no part of the body, such as arXiv's stamp and a journal's footer. */
export function factsOf(info: PdfInfo, paragraphs: Paragraph[], margins: string): Extracted['facts'] {
  const firstPage = paragraphs.filter(({ places }) => places[0]?.fragment === 'page=1');
  const opening = solid(firstPage.map(({ text }) => text).join(''));
  const titleAt = firstPage.findIndex(({ level }) => level === 1);
  const printed = firstPage[titleAt]?.text;
  const given = /^untitled|^microsoft |\.\w{3,4}$|^[!-~]*$/i.test(info.Title?.trim() ?? '')
    ? undefined
    : info.Title!.trim();
  const title =
    given && (!printed || (opening.includes(solid(given)) && !solid(printed).includes(solid(given)))) ? given : printed;

  const named = authorsIn(info.Author);
  const areNamed = named.length > 1 || named.some((name) => /\W/.test(name) && opening.includes(solid(name)));
  const dateline = datelineIn(firstPage.slice(0, 8).map(({ text }) => text));
  return {
    title,
    authors: areNamed ? named : titleAt < 0 ? [] : bylineOf(firstPage.slice(titleAt + 1)),
    date: dateIn(/arXiv:.*/.exec(margins)?.[0]) ?? dateline,
    doi: [info.Subject, margins, ...firstPage.map(({ text }) => text)].map(doiIn).find(Boolean),
  };
}
