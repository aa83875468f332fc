/** Reading a date, a DOI and authors from what a document says about itself. */
const MONTHS = [
  'jan(?:uary?)?',
  'feb(?:ruary?)?',
  'm[aä]r(?:ch|z)?',
  'apr(?:il)?',
  'ma[yi]',
  'jun[ei]?',
  'jul[yi]?',
  'aug(?:ust)?',
  'sep(?:t|tember)?',
  'o[ck]t(?:ober)?',
  'nov(?:ember)?',
  'de[cz](?:ember)?',
];
const MONTH = `(?<month>${MONTHS.join('|')})\\.?`;
const SPELLED = [
  `\\b(?<day>\\d{1,2})(?:\\.|st|nd|rd|th)? ${MONTH},?`,
  `\\b${MONTH} (?<day>\\d{1,2})(?:st|nd|rd|th)?,?`,
  `\\b${MONTH}`,
].map((start) => new RegExp(`${start} (?<year>(?:1[6-9]|20)\\d\\d)\\b`, 'i'));

/** From a year, a month and a day, as far as they are given. */
export function isoOf(parts: (string | number | null | undefined)[]): string {
  return parts.flatMap((part) => (part ? String(part).padStart(2, '0') : [])).join('-');
}

/** The first date in `text`, as ISO. Forms such as 01/02/2024 are ambiguous, and are not read. */
export function dateIn(text: string | null | undefined): string | undefined {
  const cjk = /(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?/.exec(text ?? '');
  if (cjk) return isoOf(cjk.slice(1));
  const iso = /\b(1[6-9]|20)\d\d-(0[1-9]|1[0-2])(-[0-3]\d)?(?!\d)|^(1[6-9]|20)\d\d$/.exec(text ?? '')?.[0];
  const spelled = SPELLED.map((pattern) => pattern.exec(text ?? '')?.groups).find(Boolean);
  if (iso || !spelled) return iso;
  const month = MONTHS.findIndex((name) => new RegExp(`^${name}`, 'i').test(spelled.month!)) + 1;
  return isoOf([spelled.year, month, spelled.day]);
}

const OTHER_DAY = /\b(until|till|by|due|deadline|expir\w+|from|since|before|after|in|bis|seit)\b|[\p{L}\d]\.$/iu;

/** The date that a document's first paragraphs give it, and not one that they speak of. */
export function datelineIn(paragraphs: string[]): string | undefined {
  return paragraphs
    .filter((text) => /^(published|accepted|dated?)\b/i.test(text) || (text.length < 45 && !OTHER_DAY.test(text)))
    .map(dateIn)
    .find(Boolean);
}

export function doiIn(text: string | null | undefined): string | undefined {
  return /\b10\.\d{4,9}\/[^\s"<>]*\w/.exec(text ?? '')?.[0];
}

/** "Ada Lund, Bo Ek and Cy Roe" are three; "Lund, Ada" is one. */
export function authorsIn(text: string | null | undefined): string[] {
  return (text ?? '')
    .split(/;|,? (?:and|&) |(?<=\S \S+), (?=\S+ \S)/)
    .map((author) => author.trim())
    .filter(Boolean);
}
