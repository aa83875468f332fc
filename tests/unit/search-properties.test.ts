import { renameSync, rmSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/engine/text/tokens';
import { type Engine, openEngine } from '../support/node-engine';
import { wordEmbedder } from '../support/word-embedder';

const WORDS = [
  'dam',
  'river',
  'turbines',
  'Gödel',
  'река',
  '长江',
  'kitten',
  'automobile',
  '[[b]]',
  '#water',
  '\n\n## Flood\n\n',
];
const prose = fc.array(fc.constantFrom(...WORDS), { maxLength: 25 }).map((words) => `${words.join(' ')}.`);
const frontmatter = fc.constantFrom(
  '',
  '---\naliases: [weir]\n---\n',
  '---\nstatus: archived\n---\n',
  '---\ntitle: [\n---\n',
);
const path = fc.constantFrom('a.md', 'b.md', 'notes/a.md', 'notes/c.md', 'wiki/candidates/d.md', 'e.yaml');
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ write: path, text: fc.tuple(frontmatter, prose).map((parts) => parts.join('')) }),
  },
  { weight: 1, arbitrary: fc.record({ rename: path, to: path }) },
  { weight: 1, arbitrary: fc.record({ remove: path }) },
);

async function observe({ call, session }: Engine) {
  const searches = [];
  for (const query of ['dam river', 'turb', 'weir godel', '"dam river"', '长江 реки', 'tag:water', 'flood', 'vehicle'])
    for (const mode of ['keyword', 'hybrid']) searches.push((await call('search', { query, mode })).hits);
  const rows = ['links', 'names', 'facets', 'subjects', 'passages'].map((table) =>
    session.wiki.db
      .all<any>(`SELECT t.*, d.path FROM ${table} t JOIN documents d ON d.id = t.document`)
      .map(({ document: _document, row: _row, ...rest }) => JSON.stringify(rest))
      .sort(),
  );
  return { searches, rows, vectors: await call('get_embeddings') };
}

test('after any edits, renames and deletions, the index equals a rebuilt one, down to its scores', async () => {
  const engine = await openEngine({}, { embedder: wordEmbedder() });
  await engine.call('set_embeddings', { provider: 'local' });
  const { disk, session } = engine;
  let clock = 1_000_000;
  const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 12 }), async (steps) => {
    for (const each of steps as any[]) {
      if (each.write) utimesSync(disk.write(each.write, each.text), clock, clock++);
      else if (each.remove) rmSync(disk.path(each.remove), { force: true });
      else if (disk.has(each.rename) && each.rename !== each.to)
        renameSync(disk.path(each.rename), disk.write(each.to, ''));
      await session.notice([each.write, each.remove, each.rename, each.to].filter(Boolean));
      await engine.call('search', { query: 'dam river' });
    }
    await session.wiki.search.vectors.idle();
    const updated = await observe(engine);
    await engine.reopen({ wipe: true });
    expect(updated).toEqual(await observe(engine));
  });
  await fc.assert(property, { seed: 3, numRuns: 15 });
}, 60_000);

const SYNTAX = [
  '"',
  '“',
  '*',
  'AND',
  'OR',
  'NOT',
  'NEAR(',
  ')',
  ':',
  '^',
  '-',
  "'",
  '\\',
  '%',
  ' ',
  '\0',
  '\ud800',
  'tag:',
  'title:',
  'dam',
  '长',
];
const anyQuery = fc.oneof(
  fc.array(fc.constantFrom(...SYNTAX)).map((parts) => parts.join('')),
  fc.string({ unit: 'binary' }),
);

test('no query text raises an error', async () => {
  const { call } = await openEngine({ 'a.md': 'The dam and the river. 长江。' });
  const long = ['dam AND '.repeat(1250), 'x'.repeat(10_000), `"${'长江'.repeat(5000)}"`, '"a* '.repeat(2500)];
  const property = fc.asyncProperty(anyQuery, async (query) => {
    expect((await call('search', { query, prefix: true })).hits).toBeInstanceOf(Array);
    await call('suggest_spelling', { query });
    if (!query.trim()) return;
    expect((await call('context', { goal: query, budget: 100 })).tokens).toBeLessThanOrEqual(100);
    expect((await call('ask', { question: query })).answer).not.toBe('');
  });
  await fc.assert(property, { seed: 3, numRuns: 200, examples: long.map((query) => [query]) });
}, 60_000);

test('a context pack never passes its budget, and each file that matches is in it or listed as left out', async () => {
  const sentence = (n: number) => `The dam at *Site ${n}* holds $${n}00 of [grain] and ${'water '.repeat(n)}in all.`;
  const files = Object.fromEntries([1, 4, 9, 20].map((n) => [`site ${n}.md`, Array(n).fill(sentence(n)).join(' ')]));
  const { call } = await openEngine(files);
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 1500 }), async (budget) => {
    const { markdown, tokens, items, omitted } = await call('context', { goal: 'dam', budget });
    expect(tokens).toBe(estimateTokens(markdown));
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(new Set([...items, ...omitted].map((item) => item.path))).toEqual(new Set(Object.keys(files)));
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
}, 60_000);
