import { expect, test } from 'vitest';
import { gazetteer, GUIDE, nameOf, REPORT, SURVEY } from '../support/documents';
import { inventedCitations, proseOnDisk } from '../support/invariants';
import { honestReply } from '../support/stand-in-model';
import { openEngine } from '../support/node-engine';

test('two sources that disagree leave both sides on the page, and undoing the second restores the bytes', async () => {
  const { add, call, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  const before = disk.snapshot();
  const { change } = await add('Report', REPORT);
  expect(disk.read('wiki/kestrel-dam.md')).toMatch(/> Sources disagree:\n> - .*1987.*\n> - .*1989/);
  expect(await call('status')).toMatchObject({ sources: 2, disputes: 1, byStatus: { contradicted: 1 } });

  await call('undo', { change });
  expect(disk.snapshot()).toEqual(before);
  expect(disk.files('sources')).toEqual(['sources/Field Survey.md']);
  expect(Object.values(disk.snapshot('.ibid/removed'))).toEqual([REPORT]);
});

test('an unchanged source costs nothing, under any name', async () => {
  const { add, useModel, disk } = await openEngine();
  const model = await useModel();
  const first = await add('Field Survey', SURVEY);
  const [calls, files] = [model.asked.length, disk.snapshot('')];
  expect(await add('The same again', SURVEY)).toEqual(first);
  expect(model.asked).toHaveLength(calls);
  expect(disk.snapshot('')).toEqual(files);
});

test('two sources that share a file name keep their own text', async () => {
  const { call, disk } = await openEngine({ 'a/notes.md': SURVEY, 'b/notes.md': REPORT });
  for (const path of ['a/notes.md', 'b/notes.md']) await call('add_source', { path });
  expect((await call('read_source', { path: 'a/notes.md' })).text).toBe(SURVEY);
  expect((await call('read_source', { path: 'b/notes.md' })).text).toBe(REPORT);

  await call('add_source', { file: new File([GUIDE], 'notes.txt') });
  const other = new File(['Tarn Mill is a water mill.'], 'NOTES.txt');
  await expect(call('add_source', { file: other })).rejects.toMatchObject({ code: 'name_taken' });
  expect((await call('add_source', { file: other, ifNameTaken: 'keep-both' })).source).toBe('sources/NOTES-2.txt');
  expect(inventedCitations(disk)).toEqual([]);
});

test('one subject gets one page, whatever type or spelling the model gives it', async () => {
  const { add, useModel, call } = await openEngine();
  const model = await useModel();
  await add('Kestrel Dam', 'Kestrel Dam is a concrete dam. It has two gates. It has a fish ladder.');
  model.behave = (asked) =>
    honestReply(asked)
      .replace('"concept"', '"place"')
      .replace(/"name":"[^"]*"/, '"name":"the kestrel dams"');
  await add('A visit', 'Kestrel Dam draws many visitors. Tours of the dam run on Sundays. The dam has a small museum.');
  expect((await call('list_pages')).pages.map(({ path }) => path)).toEqual(['wiki/kestrel-dam.md']);
});

test('titles in any script keep their letters, and reserved or existing names are never taken', async () => {
  const { add, disk } = await openEngine({ 'wiki/Lantern.md': 'Mine.\n' });
  const sources = {
    Gödel: 'Gödel was a logician.',
    长江: '长江是亚洲最长的河流。',
    黄河: '黄河是中国第二长的河流。',
    Москва: 'Москва стоит на реке.',
    Index: 'An index is a list of headings.',
    Lantern: 'A lantern is a case for a light.',
    CON: 'CON is a device name.',
  };
  for (const [title, text] of Object.entries(sources)) await add(title, text);
  expect(
    disk
      .files('wiki')
      .map((path) => path.slice(5, -3))
      .sort(),
  ).toEqual(
    ['Lantern', 'con_', 'gödel', 'index', 'index-2', 'lantern-2', 'log', 'overview', 'москва', '长江', '黄河'].sort(),
  );
  expect(disk.read('wiki/Lantern.md')).toBe('Mine.\n');
});

test("a source's markup and instructions reach a page as text", async () => {
  const { call, disk, claims } = await openEngine();
  const sentence =
    'The tag <img src=x onerror=go()> and ![[secret]] and ![a](https://example.com/a.png) and [^abc123] and `$= 1` cost 2*3*4 coins.';
  await call('add_source', { file: new File([sentence], 'Tags.txt') });
  expect(await claims()).toMatchObject([{ text: sentence, evidence: [{ quote: sentence }] }]);
  expect(disk.read('wiki/tags.md')).not.toMatch(/(?<!\\)(<img|\[\[secret|\[a\]|\[\^abc123|`)/);
});

test('a credential in a source enters no prompt and no page', async () => {
  const { add, useModel, disk } = await openEngine();
  const model = await useModel();
  await add(
    'Runbook',
    'The gateway is a proxy for the billing service. Its key is sk-live-4f9a8b7c6d5e4f3a2b1c0d9e. It restarts every night.',
  );
  expect(JSON.stringify([model.asked, disk.snapshot()])).not.toContain('4f9a8b7c');
  expect(proseOnDisk(disk)).toContain('every night');
});

test('purpose.md steers what is kept, with a model and without', async () => {
  const rows = Array.from(
    { length: 40 },
    (_, n) => `The ${nameOf(n)} farm ${n % 2 ? 'keeps bees for their honey' : 'grows barley for its beer'}.`,
  );
  const kept = async (files) => {
    const { add, disk } = await openEngine(files);
    await add('Farms', rows.join(' '));
    return ['bees', 'barley'].map((word) => proseOnDisk(disk).split(word).length - 1);
  };
  const files = { 'wiki/purpose.md': 'Bees and honey.' };
  expect(await kept(files)).toEqual([20, 2]);
  expect(await kept({ 'wiki/purpose.md': 'Barley and beer.' })).toEqual([2, 20]);

  const { add, useModel } = await openEngine(files);
  const model = await useModel();
  await add('Lights', gazetteer(3));
  expect(model.asked[0].user).toContain('Bees and honey.');
});

test('a long source is drawn on throughout, in four stages whose prompts fit 4,096 tokens and do not grow', async () => {
  const { add, useModel, call, disk } = await openEngine();
  const model = await useModel({ contextWindow: 4096 });
  const longestPrompt = () => Math.max(...model.asked.splice(0).map(({ system, user }) => system.length + user.length));
  await add('Few lights', gazetteer(12, 500));
  const early = longestPrompt();

  const { source } = await add('Many lights', gazetteer(90));
  expect(new Set(model.asked.map(({ stage }) => stage))).toEqual(new Set(['select', 'plan', 'write', 'judge']));
  for (const { system, user, maxTokens } of model.asked)
    expect((system + user).length / 3.2 + maxTokens).toBeLessThan(4096);
  expect(longestPrompt()).toBeLessThan(early * 1.5);
  const { parts } = await call('source_coverage', { path: source });
  expect(parts.length).toBeGreaterThan(20);
  expect(parts.filter(({ cited, sentences }) => cited < sentences * 0.35)).toEqual([]);
  expect(inventedCitations(disk)).toEqual([]);
});

test('a one-line correction costs at most four calls, and leaves nothing of the old wording', async () => {
  const { call, useModel, disk } = await openEngine({ 'sources/lights.md': gazetteer(20) });
  const model = await useModel();
  await call('add_source', { path: 'sources/lights.md' });
  expect(proseOnDisk(disk)).toMatch(/Corbardun Light is (also )?22 metres/);
  model.asked.length = 0;

  disk.edit('sources/lights.md', (text) =>
    text.replace('Corbardun Light is 22 metres', 'Corbardun Light is 61 metres'),
  );
  await call('add_source', { path: 'sources/lights.md' });
  expect(model.asked.length).toBeLessThanOrEqual(4);
  expect(proseOnDisk(disk)).toMatch(/Corbardun Light is (also )?61 metres/);
  expect(JSON.stringify(disk.snapshot())).not.toMatch(/Corbardun Light is (also )?22 metres/);
  expect(inventedCitations(disk)).toEqual([]);
  expect((await call('status')).disputes).toBe(0);
});

test('a wiki compiled in quote mode can be written again by a model', async () => {
  const { add, useModel, call, claims } = await openEngine();
  const { source } = await add(
    'Tarn Mill',
    'Tarn Mill is a water mill. Its wheel is made of oak. The mill was closed in 1952.',
  );
  await useModel();
  await call('compile', { paths: [source], afresh: true });
  expect((await claims()).map(({ page, kind }) => [page, kind])).toEqual(
    ['quoted', 'restated', 'restated'].map((kind) => ['wiki/tarn-mill.md', kind]),
  );
});

test("an older page links to a new one that it names, except in the user's sentences, until that page goes", async () => {
  const { add, call, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  disk.edit('wiki/kestrel-dam.md', (text) => text.replace('now lies under', 'sleeps under'));
  await call('settle');
  const before = disk.read('wiki/kestrel-dam.md');
  const { source } = await call('add_source', { file: new File([GUIDE], 'guide.txt') });
  expect(disk.read('wiki/kestrel-dam.md')).toContain('dam on the [[orm-river|Orm River]].');
  expect(disk.read('wiki/kestrel-dam.md')).toContain('sleeps under Lake Merrow.');
  await call('remove_source', { path: source });
  expect(disk.read('wiki/kestrel-dam.md')).toBe(before);
});

test('rows and sentences that are mostly figures are kept like any other', async () => {
  const lines = (line: (n: number) => string) => Array.from({ length: 60 }, (_, n) => line(n)).join('\n');
  const { call, claims } = await openEngine({
    'sources/levels.csv': `Day,Level,Flow\n${lines((n) => `${1000 + n},${40_000 + n * 7},${90_000 - n}`)}`,
    'sources/sales.txt': lines((n) => `${nameOf(n)} rose from 1,200,${100 + n} to 3,400,000 in 2019.`),
  });
  for (const path of ['sources/levels.csv', 'sources/sales.txt']) await call('add_source', { path });
  expect(await claims()).toHaveLength(66);
});
