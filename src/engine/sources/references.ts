/** A source's reference list, and the keys such as "[Cop87]" that point into it. */
import { headingName } from '../text/names';

const REFERENCE_HEADING =
  /^(references?|bibliography|works cited|literature cited|literatur(verzeichnis)?|références|referencias|参考文献|(table of )?contents|inhaltsverzeichnis|stichwortverzeichnis)$/i;
const ENTRY_KEY = /\[([\w+]{1,12})\]\s/g;
const KEYS_IN_TEXT = /\s?\[((?:[A-Za-z+]{2,8}\d\d[a-z]?|[A-Za-z]{3}|\d{1,3})(?:\s?[,;–-]\s?[\w+]{1,12})*)\]/g;
const NEEDS_A_NAME = /(^|\b(in|at|on|under|by|from|of|see|to|with|as|and|like))$/i;

/** A section that lists other things, and says nothing itself. */
export function isListing(heading: string): boolean {
  return REFERENCE_HEADING.test(headingName(heading));
}

/** "Cope (1987)", or as much of that as the entry gives; for an entry with no author, its title. */
function nameOfWork(entry: string): string {
  const year = [...entry.replace(/https?:.*/s, '').matchAll(/(?<![\d–-])(1[5-9]|20)\d\d(?![\d–-])/g)].at(-1)?.[0];
  const title = /“([^”]{3,90}?)[,.]?”/.exec(entry)?.[1];
  const [author, next = ''] =
    /^((?:\p{Lu}\.[\s-]*)*[^,.“"(:]*?)(?:(?:,? and |,? & |, | (?=et al))(.*)|[.(:]|$)/su.exec(entry)?.slice(1) ?? [];
  const surname = author?.match(/\p{Lu}[\p{L}'’-]+/gu)?.at(-1);
  if (!surname) return title ? `“${title}”` : '';
  // A second author, in either order of initials and surname.
  const hasSeveral = /^(et al|\p{Lu}\.[\p{Lu}.\s-]* \p{L}{2}|[\p{Lu}.\s-]+, (and |& )?\p{L}+, \p{Lu}\.)/u.test(next);
  return `${surname}${hasSeveral ? ' et al.' : ''}${year ? ` (${year})` : ''}`;
}

/** Each key of a reference list with its author and year, or '' where those cannot be told. */
export function referencesIn(listing: string): Map<string, string> {
  const keys = [...listing.matchAll(ENTRY_KEY)];
  let authors = '';
  return new Map(
    keys.map((key, index) => {
      let entry = listing.slice(key.index + key[0].length, keys[index + 1]?.index).trim();
      // A row of dashes stands for the authors of the entry before.
      entry = entry.replace(/^[—–-]{2,}/, authors);
      authors = /^[^,“]*/.exec(entry)![0];
      return [key[1]!, nameOfWork(entry)];
    }),
  );
}

/** Spells out a key that the sentence needs ("shown in [Cop87]"), and drops one that only trails it. */
export function resolveKeys(sentence: string, references: Map<string, string>): { text: string; names: string[] } {
  const names: string[] = [];
  const text = sentence.replace(KEYS_IN_TEXT, (whole: string, list: string, at: number) => {
    const keys = list.split(/\s?[,;–-]\s?/);
    if (!keys.every((key) => references.has(key))) return whole;
    const found = keys.map((key) => references.get(key)!);
    names.push(...found.filter(Boolean));
    if (!NEEDS_A_NAME.test(sentence.slice(Math.max(0, at - 8), at))) return '';
    return found.every(Boolean) ? (at ? ' ' : '') + found.join(' and ') : whole;
  });
  return { text, names };
}
