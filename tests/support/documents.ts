import { readFileSync } from 'node:fs';

/** The sample's documents. The survey and the report disagree on when the dam was completed. */
export const SURVEY = readFileSync('scripts/sample-survey.md', 'utf8');
export const REPORT = readFileSync('public/sample/annual-report.md', 'utf8');
export const GUIDE = readFileSync('public/sample/valley-guide.txt', 'utf8');

const SYLLABLES = [
  'bar',
  'cor',
  'dun',
  'fel',
  'gar',
  'hol',
  'kir',
  'lom',
  'mar',
  'nor',
  'pel',
  'ros',
  'tam',
  'vel',
  'wen',
  'yar',
];

/** A made-up name for each number. */
export function nameOf(n: number) {
  const word = (n + 256).toString(16).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 16)]);
  return word[0].toUpperCase() + word.slice(1);
}

/** A document of `count` chapters, each about its own lighthouse. No two sentences are alike. */
export function gazetteer(count: number, first = 0) {
  const chapter = (n: number) => {
    const name = `${nameOf(n)} Light`;
    const paragraphs = [0, 1, 2, 3].map((p) => {
      const [ship, cove] = [nameOf(1000 + n * 8 + p), nameOf(9000 + n * 8 + p)];
      return `The steamer ${ship} was wrecked near ${name} in ${1850 + ((n * 7 + p * 11) % 90)}. Its crew of ${12 + p * 5 + (n % 9)} reached ${cove} Cove in two boats. The cargo of the ${ship} was not recovered until the following summer. A stone at ${cove} Cove is the only memorial to the wreck.`;
    });
    return `## ${name}\n\n${name} is a granite lighthouse on the northern coast. The tower of ${name} is ${20 + (n % 31)} metres high.\n\n${paragraphs.join('\n\n')}`;
  };
  return `# Lighthouses ${nameOf(first)}\n\n${Array.from({ length: count }, (_, n) => chapter(first + n)).join('\n\n')}\n`;
}
