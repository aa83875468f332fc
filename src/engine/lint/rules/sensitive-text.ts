/** Credentials and personal data. A finding shows only the start of either, and offers `purge`. */
import { hashText } from '../../text/hash';
import { findCredentials } from '../../text/secrets';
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
/** Most text has none of these, and is spared the patterns above. */
const MAY_BE_PERSONAL = /@|\+\d|\d{3}[- )]+\d\d|\d{8}/;

export function sensitiveText({ wiki: { db }, page, within }: Scope): Fault[] {
  const documents = db.all<{ path: string; kind: string; text: string }>(
    `SELECT d.path, d.kind, concat_ws(char(10), d.title, d.frontmatter,
       (SELECT group_concat(coalesce(markdown || char(10), '') || text, char(10)) FROM passages WHERE document = d.id),
       (SELECT group_concat(concat_ws(char(10), c.text, nullif(e.quote, c.text)), char(10))
        FROM claims c LEFT JOIN evidence e ON e.claim = c.row WHERE c.document = d.id)) AS text
     FROM documents d WHERE ${within}`,
    page,
  );
  return documents.flatMap(({ path, kind, text }) => {
    const faultOf = (rule: RuleName, name: string, sensitive: string): Fault => {
      const subject = hashText(sensitive).slice(0, 6);
      const shown = `${name} “${sensitive.slice(0, 3)}…”`;
      return {
        rule,
        page: path,
        subject,
        sensitive,
        cause: `The ${shown} (${subject})`,
        message: `It holds the ${shown}.`,
      };
    };
    const patterns = MAY_BE_PERSONAL.test(text)
      ? PERSONAL.filter((each) => kind !== 'source' || !each.isOftenPublic)
      : [];
    return [
      ...findCredentials(text).map((secret) => faultOf('secret', 'credential', secret)),
      ...patterns.flatMap(({ name, pattern, isValid }) =>
        (text.match(pattern) ?? [])
          .filter((match) => isValid?.(match) ?? true)
          .map((match) => faultOf('personal-data', name, match)),
      ),
    ];
  });
}
