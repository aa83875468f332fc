/** Laws of the parsers that Ibid wrote itself, over seeded random input. */
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { mergeTexts } from '../../src/engine/changes/merge';
import { IbidError } from '../../src/engine/errors';
import { safeFileName, slugOf } from '../../src/engine/folder/safe-names';
import { formatCitation, parseCitation } from '../../src/engine/markdown/citations';
import { readFrontmatter, setFrontmatter } from '../../src/engine/markdown/frontmatter';
import { setGenerated } from '../../src/engine/markdown/generated';
import { inert } from '../../src/engine/markdown/inert';
import { parsePage } from '../../src/engine/markdown/page';
import { addParagraphs, removeClaims } from '../../src/engine/markdown/page-edits';
import { plainText } from '../../src/engine/markdown/plain';
import { splice } from '../../src/engine/markdown/splice';
import { parseReply } from '../../src/engine/models/replies';
import { chunksOf, promptTokens } from '../../src/engine/sources/chunks';
import { fromMarkdown } from '../../src/engine/sources/extracted';
import { referencesIn, resolveKeys } from '../../src/engine/sources/references';
import { sentencesOfSource } from '../../src/engine/sources/sentences';
import { SourceReading } from '../../src/engine/sources/source-reading';
import { changeFile } from '../../src/engine/store/history';
import { boundedSentenceSpans, sentencesOf } from '../../src/engine/text/sentences';
import { foldSpace } from '../../src/engine/text/words';
import { gazetteer } from '../support/documents';
import { openEngine } from '../support/node-engine';
import { document, line, page as anyPage } from '../support/random-text';

/** With FUZZ_RUNS, each run has a new seed. A failure prints it, and FUZZ_SEED repeats it. */
const { FUZZ_RUNS, FUZZ_SEED = FUZZ_RUNS ? Date.now() : 20270102 } = process.env;
const RUNS = { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS ?? 300) };
const holds = (property: fc.IProperty<any>) => fc.assert(property, RUNS);
if (FUZZ_RUNS) vi.setConfig({ testTimeout: 0 });

const evidenceOf = (quote: string, source = 'sources/a b.pdf') => ({
  quote,
  source,
  name: quote,
  fragment: 'page=3',
  firstLine: 1,
  lastLine: 2,
  version: '0123abcd',
});

test('the random pages and documents reach every kind of block and claim', () => {
  const pages = fc
    .sample(fc.oneof(document, anyPage), { seed: 1, numRuns: 300 })
    .map((text) => parsePage('wiki/a.md', text));
  const claims = pages.flatMap((page) => page.claims).filter(({ citations }) => citations.length > 0);
  const kinds = [...new Set(pages.flatMap(({ blocks }) => blocks.map(({ kind }) => kind)))];
  expect(kinds).toEqual(expect.arrayContaining(['heading', 'paragraph', 'table', 'code', 'footnote']));
  for (const isOfKind of [
    ({ isBlock }) => isBlock,
    ({ block }) => block.quote,
    ({ markdown }) => /[[*`]/.test(markdown),
  ])
    expect(claims.filter(isOfKind).length).toBeGreaterThan(10);
});

test('splices keep all text that none of them covers, and put each insertion in once', () => {
  const spans = fc.array(fc.tuple(fc.nat(20), fc.nat(6)), { maxLength: 6 });
  holds(
    fc.property(spans, (given) => {
      const text = 'abcdefghijklmnopqrstuvwxyz';
      const splices = given.map(([start, length], at) => ({ start, end: start + length, insert: String(at) }));
      const expected = text
        .split('')
        .map((letter, at) => [
          ...splices.filter(({ start }) => start === at).map(({ insert }) => insert),
          splices.some(({ start, end }) => start <= at && at < end) ? '' : letter,
        ]);
      expect(splice(text, splices)).toBe(expected.flat().join(''));
    }),
  );
});

test('inert text reads back as itself, and renders as one plain paragraph', () => {
  const markdown = new MarkdownIt({ html: true });
  holds(
    fc.property(line, (text) => {
      expect(plainText(inert(text))).toBe(foldSpace(text));
      expect(markdown.render(inert(text))).toBe(`<p>${markdown.utils.escapeHtml(foldSpace(text))}</p>\n`);
    }),
  );
});

test('a citation reads back as it was written, whatever its quote and file name', () => {
  holds(
    fc.property(line, line, (quote, name) => {
      const citation = { ...evidenceOf(foldSpace(quote), `sources/${safeFileName(name)}`), label: 'a1b2c3-2' };
      expect(parseCitation('wiki/a.md', formatCitation('wiki/a.md', citation))).toEqual(citation);
    }),
  );
});

test('claims added to a page are found again, and removing them leaves the bytes that were there', () => {
  const mine = fc.constantFrom(
    '---\ntitle: A\n---\n\nMy note.\n',
    'My note.\r\n\r\n## History\r\n\r\n- one\r\n- two\r\n',
    '# A\n\n> A quote.\n\n## History\n\nText. More  text.\n',
  );
  holds(
    fc.property(
      mine,
      fc.array(line, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('sentence', 'item'),
      (text, lines, form) => {
        const claims = lines
          .flatMap((each) => sentencesOf(inert(each)))
          .map((markdown, index) => ({
            id: `claim${index}`.slice(-6),
            markdown,
            form,
            continues: index > 0,
            evidence: [evidenceOf('Quote.')],
          }));
        const page = parsePage('wiki/a.md', addParagraphs(parsePage('wiki/a.md', text), [{ heading: '', claims }]));
        expect(page.claims.map(({ id, markdown, citations }) => [id, markdown, citations.length])).toEqual(
          claims.map(({ id, markdown }) => [id, markdown, 1]),
        );
        expect(removeClaims(page, page.claims)).toBe(text);
      },
    ),
  );
});

test('on any page, a claim that is added is found, and it takes nothing with it when it goes', () => {
  const cited = (text: string) =>
    parsePage('wiki/a.md', text).claims.flatMap(({ id, text: said, citations }) =>
      citations.length ? `${id} ${said}` : [],
    );
  const solid = (text: string) => text.replace(/\s|## New/g, '');
  const claim = { id: 'new001', markdown: 'A new fact.', form: 'sentence' as const, evidence: [evidenceOf('Quote.')] };
  holds(
    fc.property(anyPage, fc.constantFrom('', 'New'), (text, heading) => {
      const added = parsePage('wiki/a.md', addParagraphs(parsePage('wiki/a.md', text), [{ heading, claims: [claim] }]));
      expect(cited(added.text)).toEqual(expect.arrayContaining([...cited(text), 'new001 A new fact.']));
      const mine = added.claims.filter(({ id }) => id === claim.id);
      // A block that was left open has been closed.
      expect(solid(removeClaims(added, mine)).replace(solid(text), '')).toMatch(/^(`*|~*|(--|\?|\]\])?>)$/);
    }),
  );
});

test('a claim added above a heading that starts with a no-break space does not become part of it', () => {
  const claims = [{ id: 'new001', markdown: 'A fact.', form: 'sentence' as const, evidence: [evidenceOf('Quote.')] }];
  const text = addParagraphs(parsePage('wiki/a.md', '\u00a0Heading\n---\n'), [{ heading: '', claims }]);
  expect(parsePage('wiki/a.md', text).claims).toHaveLength(1);
});

test('any text parses as a page, and setting a key keeps its body', () => {
  holds(
    fc.property(fc.oneof(document, anyPage), line, (text, title) => {
      for (const { start, end, markdown } of parsePage('wiki/a.md', text).claims)
        expect(text.slice(start, end)).toBe(markdown);
      const { end, error } = readFrontmatter(text);
      const edited = setFrontmatter(text, { title });
      expect(edited.endsWith(text.slice(end))).toBe(true);
      if (!error) expect(readFrontmatter(edited).data.title).toBe(title);
    }),
  );
});

test('a value that ends in a no-break space is set and replaced whole', () => {
  const text = setFrontmatter('---\ntitle: A # mine\n---\n', { title: 'B\u00a0' });
  expect(readFrontmatter(text).data.title).toBe('B\u00a0');
  expect(setFrontmatter(text, { title: 'C' })).toBe('---\ntitle: C # mine\n---\n');
});

test('taking generated text away restores the file', () => {
  holds(
    fc.property(
      document,
      line,
      (text, block) => setGenerated(setGenerated(text, inert(block), ''), '', '') === (text || null),
    ),
  );
});

test('sentences hold all of a text, in order, and none is too long for a prompt', () => {
  holds(
    fc.property(line, fc.integer({ min: 1, max: 60 }), (piece, times) => {
      const text = piece.repeat(times);
      const sentences = boundedSentenceSpans(text).map(({ start, end }) => text.slice(start, end));
      expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      expect(sentences.filter((sentence) => sentence.length > 900 || !sentence.isWellFormed())).toEqual([]);
    }),
  );
});

test.each([
  ['See Fig. 3 and J. R. Smith et al. (2015). It works.', 2],
  ['It takes x1, . . . , xn as input. Then it stops.', 2],
  ['Prices rose 3.5% in the U.S. The rest fell, e.g. Spain.', 2],
  ['Am 3. Oktober kam er, z. B. mit dem Zug. Dann ging er.', 2],
  ['长江很长。黄河也很长！', 2],
])('“%s” is %i sentences', (text, count) => expect(sentencesOf(text)).toHaveLength(count));

test('every quote that can be cited is verbatim, and is found again', () => {
  holds(
    fc.property(document, (text) => {
      const reading = new SourceReading(
        { path: 'a.md', text: '0123abcd', facts: { title: 'A', authors: [], format: 'markdown' } },
        fromMarkdown(text, 0, {}),
      );
      for (const { quote, firstLine, lastLine } of reading.cite(reading.sentences)) {
        expect(
          foldSpace(
            text
              .split('\n')
              .slice(firstLine - 1, lastLine)
              .join('\n'),
          ),
        ).toContain(quote);
        expect(reading.runsOf(quote)).not.toEqual([]);
      }
    }),
  );
});

test('chunks hold every sentence once and fit a prompt, and changing a figure changes one chunk', () => {
  const book = gazetteer(30);
  const chunk = (text: string) => chunksOf(sentencesOfSource(fromMarkdown(text, 0, {})));
  const chunks = chunk(book);
  expect(chunks.flatMap(({ sentences }) => sentences.map(({ index }) => index))).toEqual([...Array(30 * 18).keys()]);
  for (const { sentences } of chunks)
    expect(sentences.reduce((tokens, sentence) => tokens + promptTokens(sentence), 0)).toBeLessThanOrEqual(1700);
  fc.assert(
    fc.property(fc.constantFrom(...[...book.matchAll(/\d\d/g)].map(({ index }) => index)), (at) => {
      expect(
        chunk(`${book.slice(0, at)}7${book.slice(at)}`).filter(({ key }) => !chunks.some((old) => old.key === key)),
      ).toHaveLength(1);
    }),
    { ...RUNS, numRuns: 15 },
  );
});

test('reference keys become an author and year where the sentence needs one', () => {
  const references = referencesIn(
    '[Ash87] D. Ash, “On mills,” 1987.\n[Ash05] ——, Mills and Weirs. Mill Press, 2005.\n[3] A. Elm and B. Oak, “Dams,” pp. 1901–1910, 1999.',
  );
  expect(resolveKeys('As shown in [Ash87] and [Ash05], mills turn [3].', references).text).toBe(
    'As shown in Ash (1987) and Ash (2005), mills turn.',
  );
  expect(resolveKeys('[3] measured x in [0, 1].', references).text).toBe('Elm et al. (1999) measured x in [0, 1].');
});

test('a reply is read whole, or refused with a reason: one that is cut short never loses items silently', () => {
  const schema = z.object({ items: z.array(z.object({ from: z.array(z.int()), text: z.string() })) });
  const reply = fc.array(fc.record({ from: fc.array(fc.nat(99)), text: line }, { noNullPrototype: true }), {
    minLength: 1,
    maxLength: 4,
  });
  holds(
    fc.property(reply, fc.nat(), document, (items, cut, noise) => {
      const json = JSON.stringify({ items });
      expect(parseReply(schema, json)).toEqual({ items });
      expect(() => parseReply(schema, json.slice(0, cut % (json.length - 1)))).toThrow(IbidError);
      expect(() => parseReply(schema, `{${noise}}`)).toThrow(IbidError);
    }),
  );
});

test('a reply means the same in a fence, after reasoning or among chatter, and no damage makes it crash', () => {
  const schema = z.object({ items: z.array(z.string()) });
  const wrappings = fc.constantFrom(
    (json) => `\`\`\`json\n${json}\n\`\`\``,
    (json) => `<think>Is it {"items": []}?</think>\n${json}`,
    (json) => `Here it is:\n${json}\nI hope that {this} helps.`,
    (json) => json.replace(/\]\}$/, ',]}'),
  );
  holds(
    fc.property(
      fc.array(line, { minLength: 1, maxLength: 3 }),
      wrappings,
      fc.nat(),
      document,
      (items, wrap, at, noise) => {
        const json = JSON.stringify({ items });
        expect(parseReply(schema, wrap(json))).toEqual({ items });
        const cut = at % json.length;
        try {
          schema.parse(parseReply(schema, json.slice(0, cut) + noise + json.slice(cut + 1)));
        } catch (error) {
          expect(error).toBeInstanceOf(IbidError);
        }
      },
    ),
  );
});

test('a change file with any one value damaged costs at most itself', async () => {
  const { add, call, disk, reopen } = await openEngine();
  for (const year of [1952, 1954])
    await add(`Mill ${year}`, `Tarn Mill is a water mill. Tarn Mill was closed in ${year}.`);
  const [{ id, claims }] = (await call('list_disputes')).disputes;
  await call('resolve_dispute', { id, outcome: 'pick', winner: claims[0] });
  const files = disk.snapshot('.ibid/changes');
  const placesIn = (value: unknown, keys: string[]): string[][] =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
      [...keys, key],
      ...placesIn(inner, [...keys, key]),
    ]);
  const places = Object.entries(files).flatMap(([path, json]) => placesIn(JSON.parse(json), [path]));
  const damage = fc.constantFrom(undefined, null, true, 7, '', 'text', [7], { a: 1 });
  const law = fc.asyncProperty(fc.constantFrom(...places), damage, async ([path, ...keys], value) => {
    const change = JSON.parse(files[path]);
    keys.slice(0, -1).reduce((inner, key) => inner[key], change)[keys.at(-1)!] = value;
    for (const file of Object.entries({ ...files, [path]: JSON.stringify(change) })) disk.write(...file);
    await reopen({ wipe: true });
    for (const name of ['status', 'list_sources', 'list_changes', 'list_disputes', 'lint']) await call(name);
    expect((await call('list_claims')).claims).toHaveLength(3);
  });
  await fc.assert(law, { ...RUNS, numRuns: RUNS.numRuns / 10 });
});

test('a merge that succeeds holds every word that either side typed, and none that either took away', () => {
  const separator = fc.constantFrom(' ', '. ', '.[^#] ', '\n', '\n\n', '\r\n');
  const step = fc.constantFrom(...Array(8).fill('keep'), 'add', 'drop');
  let merges = 0;
  holds(
    fc.property(fc.array(fc.tuple(separator, step, step), { maxLength: 20, size: 'max' }), (words) => {
      const version = (side?: 1 | 2) =>
        words
          .map((word, at) => {
            const does = side ? word[side] : 'keep';
            const written = (name: string) => name + word[0].replace('#', name.toUpperCase());
            return (does === 'drop' ? '' : written(`w${at}`)) + (does === 'add' ? written(`w${at}by${side}`) : '');
          })
          .join('');
      const merged = mergeTexts(version(), version(1), version(2));
      if (merged === undefined) return;
      if (merged !== version(1) && merged !== version(2)) merges++;
      const expected = words.flatMap(([, ...steps], at) => [
        ...(steps.includes('drop') ? [] : [`w${at}`]),
        ...steps.flatMap((does, side) => (does === 'add' ? `w${at}by${side + 1}` : [])),
      ]);
      expect(merged!.match(/w\d+(by\d)?/g) ?? []).toEqual(expected);
    }),
  );
  expect(merges).toBeGreaterThan(RUNS.numRuns / 10);
});

test('a change file with a field of the wrong kind is refused', () => {
  const change = {
    format: 1,
    id: 'a',
    at: '2027-01-02T00:00:00.000Z',
    reason: 'r',
    actor: 'user',
    edits: [],
    moves: [],
    events: [],
    undoes: [],
    completes: [],
  };
  expect(changeFile.safeParse(change).success).toBe(true);
  holds(
    fc.property(
      fc.constantFrom(...Object.keys(change)),
      fc.constantFrom(null, true, [7], { a: 1 }),
      (key, value) => !changeFile.safeParse({ ...change, [key]: value }).success,
    ),
  );
});

test('edits to different sentences of one paragraph merge, and edits to the same one do not', () => {
  const sentences = ['One is here.', 'Two is here.', 'Three is here.', 'Four is here.', 'Five is here.'];
  const edited = (...edits: [number, string][]) =>
    `${sentences.map((text, at) => text.replace('here', new Map(edits).get(at) ?? 'here')).join(' ')}\n`;
  holds(
    fc.property(fc.nat(4), fc.nat(4), (a, b) => {
      fc.pre(Math.abs(a - b) !== 1);
      expect(mergeTexts(edited(), edited([a, 'ours']), edited([b, 'theirs']))).toBe(
        a === b ? undefined : edited([a, 'ours'], [b, 'theirs']),
      );
    }),
  );
});

test('any title gives file names that Chromium accepts', () => {
  holds(
    fc.property(
      fc.oneof(
        line,
        fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
        fc.constantFrom('CON', 'aux.md', 'a.lnk', '~a~', 'a. '),
      ),
      (title) => {
        for (const name of [safeFileName(title), `${slugOf(title)}.md`]) {
          expect(name).not.toMatch(/[:?*"<>|\\/\p{C}]|^[ .~]|[ .~]$|^(con|aux)(\.|$)|\.(lnk|url)$|^$/iu);
          expect(Buffer.byteLength(name)).toBeLessThan(200);
        }
      },
    ),
  );
});
