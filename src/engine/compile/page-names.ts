import { foldSpace, truncate } from '../text/words';

const MAX_NAME_LENGTH = 80;

/** A title, alias or heading as plain words, which are safe in frontmatter and inside a link. */
export function cleanName(name: string): string {
  const plain = foldSpace(name.replace(/[\p{C}<>[\]|^`*\\{}]|(?<!\p{L})#/gu, ' ')).replace(
    /^["“](.*)["”]$|[:.]$/,
    '$1',
  );
  return truncate(plain, MAX_NAME_LENGTH).replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}
