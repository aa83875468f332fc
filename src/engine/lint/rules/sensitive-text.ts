/** Credentials and personal data. A finding shows only the start of either, and offers `purge`. */
import { BLANK } from '../../store/documents';
import { readSourceText } from '../../store/source-text';
import { findSource } from '../../store/sources';
import { hashText } from '../../text/hash';
import { findCredentials } from '../../text/secrets';
import type { Wiki } from '../../wiki';
import type { Fault, RuleName, Scope } from '../finding';

interface Pattern {
  name: string;
  pattern: RegExp;
  isValid?: (match: string) => boolean;
  /** Documents publish these on purpose, so they are reported only once they are on a page. */
  isOftenPublic?: boolean;
}

function passesLuhn(number: string): boolean {
  const digits = number
    .match(/\d/g)!
    .reverse()
    .map((digit, at) => Number(digit) * (at % 2 ? 2 : 1));
  return digits.reduce((total, digit) => total + (digit > 9 ? digit - 9 : digit), 0) % 10 === 0;
}

function passesMod97(iban: string): boolean {
  const solid = iban.replaceAll(' ', '');
  return (
    BigInt((solid.slice(4) + solid.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)))) % 97n ===
    1n
  );
}

const PERSONAL: Pattern[] = [
  {
    name: 'e-mail address',
    pattern: /(?<![\w.+:/-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}\b/gi,
    isOftenPublic: true,
  },
  {
    name: 'phone number',
    pattern: /(?<![\w+])(?:\+\d{1,3}(?:[ -]\(?\d{2,4}\)?){3,5}|\(\d{3}\) \d{3}-\d{4})\b/g,
    isOftenPublic: true,
  },
  { name: 'social security number', pattern: /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g },
  { name: 'card number', pattern: /(?<![\w.-])[3-6]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}(?![\w-])/g, isValid: passesLuhn },
  {
    name: 'bank account number',
    pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g,
    isValid: passesMod97,
  },
];
const SHORTEST_CREDENTIAL = 4;
/** Most text has none of these, and is spared the patterns above. */
const MAY_BE_PERSONAL = /@|\+\d|\d{3}[- )]+\d\d|\d{8}/;

function faultOf(rule: RuleName, page: string, name: string, sensitive: string): Fault {
  const subject = hashText(sensitive).slice(0, 6);
  const shown = `${name} “${sensitive.slice(0, 3)}…”`;
  return { rule, page, subject, sensitive, cause: `The ${shown} (${subject})`, message: `It holds the ${shown}.` };
}

const secretsIn = (path: string, text: string): Fault[] =>
  findCredentials(text).map((secret) => faultOf('secret', path, 'credential', secret));

function personalDataIn(path: string, text: string, isSource: boolean): Fault[] {
  const patterns = MAY_BE_PERSONAL.test(text)
    ? PERSONAL.filter(({ isOftenPublic }) => !isSource || !isOftenPublic)
    : [];
  return patterns.flatMap(({ name, pattern, isValid }) =>
    (text.match(pattern) ?? [])
      .filter((match) => isValid?.(match) ?? true)
      .map((match) => faultOf('personal-data', path, name, match)),
  );
}

/** A note's own text, or a source's extracted one. */
async function unblankedText({ db, folder }: Wiki, path: string): Promise<string> {
  const source = findSource(db, path);
  return (source ? (await readSourceText(folder, source.text)).text : await (await folder.read(path))?.text()) ?? '';
}

export async function sensitiveText({ wiki, page, within }: Scope): Promise<Fault[]> {
  // The index holds no credential in a passage, only blanks in its place.
  const blanked: string[] = [];
  const faults = wiki.db.map(
    `SELECT d.path, d.kind,
       (SELECT group_concat(coalesce(markdown || char(10), '') || text, char(10)) FROM passages WHERE document = d.id) AS passages,
       concat_ws(char(10), d.title, d.frontmatter,
         (SELECT group_concat(concat_ws(char(10), c.text, nullif(e.quote, c.text)), char(10))
          FROM claims c LEFT JOIN evidence e ON e.claim = c.row WHERE c.document = d.id)) AS rest
     FROM documents d WHERE ${within}`,
    [page],
    ({ path, kind, passages, rest }: { path: string; kind: string; passages: string | null; rest: string }) => {
      if (passages?.includes(BLANK.repeat(SHORTEST_CREDENTIAL))) blanked.push(path);
      return [...secretsIn(path, rest), ...personalDataIn(path, `${rest}\n${passages ?? ''}`, kind === 'source')];
    },
  );
  for (const path of blanked) faults.push(secretsIn(path, await unblankedText(wiki, path)));
  return faults.flat();
}
