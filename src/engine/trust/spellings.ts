/** English words that are one word for the check, although a stemmer keeps them apart. */

const pairs = (list: string): [string, string][] =>
  list.split(/,\s*/).flatMap((group) => {
    const [base, ...forms] = group.trim().split(' ');
    return forms.map((form): [string, string] => [form, base!]);
  });

const FORMS = new Map(
  pairs(`become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  choose chose chosen, come came, die died dies dying death, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen,
  fight fought, fly flew flown, get got, give gave gives, go went gone goes, grow grew grown, hold held, keep kept, know knew,
  lead led, leave left, lose lost, make made, mean meant, meet met, pay paid, rise rose risen, run ran, see saw seen, sell sold,
  send sent, shoot shot, show shown, sing sang sung, sink sank sunk, speak spoke spoken, spend spent, stand stood,
  strike struck, take took taken, teach taught, tell told, throw threw thrown, win won, write wrote written, born birth,
  child children, man men, woman women, person people, foot feet ft, percent %, over above, under below,
  meter metre metres, km kilometre kilometres kilometer kilometers, kg kilogram kilograms, mile mi,
  center centre centres, theater theatre theatres, liter litre litres, defense defence, program programme programmes`),
);

const NUMBERS = new Map<string, number>([
  ...[
    'zero - two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
    '- - - third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
  ].flatMap((list) => list.split(' ').map((word, value): [string, number] => [word, value])),
  ...'thirty forty fifty sixty seventy eighty ninety'
    .split(' ')
    .map((word, at): [string, number] => [word, (at + 3) * 10]),
]);

export function baseForm(word: string): string {
  return (
    FORMS.get(word) ??
    word.replace(/(?<=\w{3})our(?=(s|ed|ing|ite|hood)?$)/, 'or').replace(/(?<=\w{4})is(?=(e[sd]?|ing|ations?)$)/, 'iz')
  );
}

export function numberSpelled(word: string): number | undefined {
  return word === '-' ? undefined : NUMBERS.get(word);
}

/** Rewrites the phrases that have more than one spelling, before a statement is cut into words. */
export function respelled(statement: string): string {
  return statement
    .replace(/\bcan['’]t\b/gi, 'cannot')
    .replace(/\bwon['’]t\b/gi, 'will not')
    .replace(/\bper cent\b/g, '%')
    .replace(/\bother than\b/g, 'not')
    .replace(/\bca?\. ?(?=\d)/g, 'circa ')
    .replace(/\bnot only\b/gi, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\[\d{1,3}\]/g, '')
    .replace(/\b(U\.S\.(A\.)?|USA?\b)(?!\$)/g, 'United States')
    .replace(/\b(U\.K\.|UK\b)/g, 'United Kingdom')
    .replace(/\b(took|takes?|taken) place\b/g, 'occurred')
    .replace(/\bnon-(?=\p{L})/giu, (prefix) => prefix.slice(0, 3));
}
