/** The date that a sentence says something happened. It errs towards none: "1500 metres" is no year. */

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(?<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|(?:Oct|Nov|Dec)(?:ober|ember)?)\.?`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>1\d{3}|20\d\d)(?![\d%]|[.,]\d)`;
/** What follows a year, and not a count: punctuation, a name, a verb or a function word. */
const NO_NOUN = String.raw`(?=s?\s*(?:$|[,.;:)–—-])|s? (?:\p{Lu}|\d|\w+ed\b|(?:the|an?|and|or|but|to|by|at|as|in|on|of|for|from|with|after|before|until|when|while|it|its|he|she|they|we|his|her|their|this|that|there|is|was|were|has|had)\b))`;

const PATTERNS = [
  String.raw`\b(?<year>1\d{3}|20\d\d)-(?<month>0[1-9]|1[0-2])-(?<day>3[01]|[12]\d|0[1-9])\b`,
  String.raw`\b${DAY} (?:of )?${MONTH},? ${YEAR}`,
  String.raw`\b${MONTH} (?:${DAY},? )?${YEAR}`,
  String.raw`(?<!\d)${YEAR} ?[年년](?: ?(?<month>1[0-2]|[1-9])[月월](?: ?${DAY}[日일])?)?`,
  String.raw`\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Dd]uring|[Bb]efore|[Aa]fter|[Bb]y|[Ff]rom|[Bb]etween|[Aa]s of|early|late|mid|spring|summer|autumn|winter)(?: the| of)?[ -]${YEAR}${NO_NOUN}`,
  String.raw`(?<!\p{L})(?:[Ii]m Jahre?|[Ss]eit|[Ee]n|[Nn]el|[Ee]m|عام|سنة|בשנת) ${YEAR}`,
  String.raw`(?<!\d)${YEAR} год`,
].map((pattern) => new RegExp(pattern, 'u'));

/** ISO as far as it is stated: "1987", "1987-03" or "1987-03-12". Of several dates, the first. */
export function statedDate(text: string): string | undefined {
  const [first] = PATTERNS.map((pattern) => pattern.exec(text))
    .filter((match) => match !== null)
    .sort((a, b) => a.index - b.index);
  if (!first) return undefined;
  const { year, month, day } = first.groups!;
  const monthNumber = month && (Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1);
  return [year, monthNumber, day].flatMap((part) => (part ? String(part).padStart(2, '0') : [])).join('-');
}
