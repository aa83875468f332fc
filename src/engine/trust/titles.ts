import { foldSpace, truncate } from '../text/words';
import { isGroundedName } from './check';

const MAX_NAME_LENGTH = 80;
const MAX_HEADING_WORDS = 6;

/** A title, alias or heading as plain words, which are safe in frontmatter and inside a link. */
export function cleanName(name: string): string {
  const plain = foldSpace(name.replace(/[\p{C}<>[\]|^`*\\{}]|(?<!\p{L})#/gu, ' ')).replace(
    /^["“](.*)["”]$|[:.]$/,
    '$1',
  );
  return truncate(plain, MAX_NAME_LENGTH).replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}

/** Words that head sections in any encyclopedia, and name nothing. */
const SECTION_WORDS = `advantages aims analysis background benefits career causes comparison composition context controversy
  early evidence examples experiments findings function goals influence later legacy life limits location mechanism modern name
  objectives problems purpose recent research risks role scope setup significance technique terminology theory uses variants`;
const ABSTRACT_NOUN = /\b\p{L}{3,}(tion|sion|ment|ity|ness|ology)s?\b/gu;

/** A heading may sum its section up in a word of its own, such as "Motivation", but may bring in no name or figure. */
export function isGroundedHeading(heading: string, grounds: string): boolean {
  return (
    heading.split(' ').length <= MAX_HEADING_WORDS &&
    isGroundedName(heading, [grounds, SECTION_WORDS, ...(heading.match(ABSTRACT_NOUN) ?? [])].join('\n'))
  );
}
