/** Random text for the parsers' laws, made of the pieces that they treat specially. */
import fc from 'fast-check';

export const INLINE_PIECES = [
  ...'word Dam the It 1987 3.5 Fig. e.g. J. 长江 。 é Москва 😀 . . ! ? , " ” “ — ( ) [ ] [[ ]] ![ [^ [^a1b2c3] ]: ]( * ** _ ` ``` $ $$ \\ < > <b> <!-- --> &amp; & # - --- + 1. | = == %% ~~ ^ { } : \u00a0 \t \u2028 \u200b e\u0301'.split(
    ' ',
  ),
  ' ',
];
export const BLOCK_PIECES = [
  '\n',
  '\n\n',
  '\r\n',
  '\n# ',
  '\n- ',
  '\n> ',
  '\n    ',
  '\n```',
  '\n---\n',
  '\n|a|b|\n|-|-|\n',
];

const textOf = (pieces: string[]) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 3 }, fc.constant(' ')), {
      maxLength: 40,
      size: 'max',
    })
    .map((parts) => parts.join(''));

export const line = textOf(INLINE_PIECES).filter((text) => /\p{L}/u.test(text));
export const document = textOf([...INLINE_PIECES, ...BLOCK_PIECES, ...BLOCK_PIECES]);

const BLOCKS: ((text: string, mark: string) => string)[] = [
  (text, mark) => `${text}${mark}`,
  (text, mark) => `My own words. A cited fact.${mark} ${text}`,
  (text, mark) => `- A listed fact.${mark}\n- ${text}`,
  (text, mark) => `> [!WARNING]\n> Sources disagree:\n> - A disputed fact.${mark}\n> - ${text}`,
  (text, mark) => `| a | b |\n| - | - |\n| ${text} | 2 |\n\n${mark}`,
  (text, mark) => `\`\`\`js\n${text}\n\`\`\`\n\n${mark}`,
  (text) => `## ${text}`,
];

/** A page with claims in every kind of block, and whatever a person may type among them. */
export const page = fc
  .record({
    head: fc.constantFrom(
      '',
      '---\ntitle: A # mine\ntags: [a]\n---\n\n',
      '\uFEFF---\ntitle: A\n---\n',
      '---\n: [\n---\n',
    ),
    blocks: fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.oneof(fc.constant('Plain words.'), line, document)), {
      minLength: 1,
      maxLength: 5,
    }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ head, blocks, lineEnd }) => {
    const body = blocks.map(([block, text], at) => block(text, `[^old00${at}]`));
    const citations = blocks.map((_, at) => `[^old00${at}]: “Quote.” — [A](../sources/a.md "L1-1 0123abcd")`);
    return `${head}${body.join('\n\n')}\n\n${citations.join('\n')}\n`.replace(/\r?\n/g, lineEnd);
  });
