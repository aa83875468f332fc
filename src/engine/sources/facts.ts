/** Reading a date, a DOI and authors from what a document says about itself. */
const MONTHS = ['jan', 'feb', 'm[aä]r', 'apr', 'ma[yi]', 'jun', 'jul', 'aug', 'sep', 'o[ck]t', 'nov', 'de[cz]'];
const MONTH = `(?<month>(?:${MONTHS.join('|')})[a-z]{0,6})\\.?`;
const SPELLED = [
  `\\b(?<day>\\d{1,2})\\.? ${MONTH},?`,
  `\\b${MONTH} (?<day>\\d{1,2})(?:st|nd|rd|th)?,?`,
  `\\b${MONTH}`,
].map((start) => new RegExp(`${start} (?<year>(?:1[6-9]|20)\\d\\d)\\b`, 'i'));

/** The first date in `text`, as ISO. Forms such as 01/02/2024 are ambiguous, and are not read. */
export function dateIn(text: string | null | undefined): string | undefined {
  const iso = /\b(1[6-9]|20)\d\d-(0[1-9]|1[0-2])(-[0-3]\d)?(?!\d)|^(1[6-9]|20)\d\d$/.exec(text ?? '')?.[0];
  const spelled = SPELLED.map((pattern) => pattern.exec(text ?? '')?.groups).find(Boolean);
  if (iso || !spelled) return iso;
  const month = MONTHS.findIndex((name) => new RegExp(`^${name}`, 'i').test(spelled.month!)) + 1;
  return [spelled.year, String(month), spelled.day].flatMap((part) => part?.padStart(2, '0') ?? []).join('-');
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
