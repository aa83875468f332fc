import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenlyPacked, sum } from '../../src/engine/collections';
import { gazetteer, nameOf } from '../support/documents';
import { openEngine } from '../support/node-engine';
import { numbered } from '../support/stand-in-model';

const TRADES = ['bakery', 'foundry', 'tannery', 'brewery', 'sawmill', 'pottery', 'dairy', 'forge'];
const entry = (trade: string, n: number) => {
  const name = `${nameOf(50 + n)} ${nameOf(100 + n)}`;
  const sentences = [1, 2, 3, 4, 5, 6].map(
    (at) => `${name} was the ${trade} that supplied ${nameOf(500 + n * 8 + at)} with ${10 * at + n} cartloads.`,
  );
  return `## ${name}\n\n${sentences.join(' ')}\n`;
};
/** Short chapters on unrelated subjects, in a source long enough for them to count as thin. */
const DIGEST = `${gazetteer(5)}\n${TRADES.map(entry).join('\n')}`;

test('packing keeps every item, in order, and overfills no bin', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 120 })), fc.integer({ min: 1, max: 8 }), (weights, perRound) => {
      const bins = evenlyPacked([...weights.keys()], 100, perRound, (at) => weights[at]);
      expect(bins.flat().sort((a, b) => a - b)).toEqual([...weights.keys()]);
      expect(bins.length).toBeGreaterThanOrEqual(Math.min(perRound, weights.length));
      for (const bin of bins) {
        expect(bin).toEqual(bin.toSorted((a, b) => a - b));
        expect(bin.length === 1 || sum(bin, (at) => weights[at]) <= 100).toBe(true);
      }
    }),
    { seed: 9 },
  );
});

test("a digest's short chapters get pages of their own, and share calls", async () => {
  const { add, useModel, call } = await openEngine();
  const model = await useModel({ concurrency: 1 });
  await add('Digest', DIGEST);
  const { pages } = await call('list_pages');
  expect(pages).toHaveLength(5 + TRADES.length);
  const calls = (stage: string) => model.asked.filter((asked) => asked.stage === stage).length;
  expect(calls('write')).toBeLessThanOrEqual(4);
  expect(calls('judge')).toBeLessThanOrEqual(3);
  for (const { page, text } of (await call('list_claims')).claims.filter((claim) => /cartloads/.test(claim.text)))
    expect(page).toBe(`wiki/${text.split(' ', 2).join('-').toLowerCase()}.md`);
});

test('a thin topic still folds into a page of its own chapter', async () => {
  const { add, useModel, call, disk } = await openEngine();
  await useModel();
  await add('Digest', `${gazetteer(5)}\n#${entry('bakery', 0)}`);
  expect((await call('list_pages')).pages).toHaveLength(5);
  expect(disk.read(`wiki/${nameOf(4).toLowerCase()}-light.md`)).toMatch(/^aliases: \[.+\]$[^]*bakery/m);
});

test('a sentence that draws on two articles of one call is quoted on each', async () => {
  const { add, useModel, claims } = await openEngine();
  const model = await useModel({ concurrency: 1 });
  model.behave = ({ stage, user }) => {
    const lines = numbered(user);
    const sentences = [{ from: [1, lines.length], text: `${lines[0]?.[1]} Also, ${lines.at(-1)?.[1]}` }];
    return stage === 'write' ? JSON.stringify({ paragraphs: [{ heading: '', sentences }] }) : undefined;
  };
  await add('Trades', TRADES.slice(0, 2).map(entry).join('\n'));
  expect(model.asked.filter(({ stage }) => stage === 'write')).toHaveLength(1);
  const written = await claims();
  expect(written.map(({ kind }) => kind)).toEqual(Array(12).fill('quoted'));
  expect(new Set(written.map(({ page, text }) => `${page} ${text.split(' ')[0]}`)).size).toBe(2);
});

test("a question does not wait behind a compile's queued calls", async () => {
  const { add, useModel, call } = await openEngine();
  await add('Mill', 'Tarn Mill is a water mill. Its wheel is made of oak.');
  const model = await useModel({ concurrency: 1 });
  let answered: Promise<unknown> | undefined;
  model.behave = async () => {
    if (answered) return undefined;
    answered = call('ask', { question: 'What is Tarn Mill?' });
    await new Promise((resolve) => setTimeout(resolve, 500));
    return undefined;
  };
  await add('Lights', gazetteer(40));
  await answered;
  const stages = model.asked.map(({ stage }) => stage);
  expect(stages.indexOf('answer')).toBeLessThan(stages.lastIndexOf('select'));
});

test('a batch that stopped in its second wave goes on with the same prompts', async () => {
  const compiled = async (failAt: number) => {
    const files = Object.fromEntries(Array.from({ length: 13 }, (_, n) => [`sources/${n}.md`, gazetteer(5, n * 5)]));
    const { useModel, call } = await openEngine(files);
    const model = await useModel({ concurrency: 1 });
    const refusal = { status: 401, body: {} };
    model.behave = () => (model.asked.length === failAt ? refusal : undefined);
    const paths = Object.keys(files);
    for (const path of paths) await call('keep_source', { path });
    const stops = await call('compile', { paths }).then(
      () => 0,
      () => call('compile', { paths }).then(() => 1),
    );
    const waves = (await call('list_changes', { limit: 99 })).changes.filter(({ reason }) =>
      reason.startsWith('Compile'),
    );
    return { stops, waves: waves.length, calls: model.asked.length };
  };
  const whole = await compiled(0);
  expect(whole).toMatchObject({ stops: 0, waves: 2 });
  const interrupted = await compiled(whole.calls - 3);
  expect(interrupted).toMatchObject({ stops: 1, waves: 2 });
  // The refused call is made again, and so is one that was cut short by it.
  expect(interrupted.calls).toBeLessThanOrEqual(whole.calls + 2);
});
