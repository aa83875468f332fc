import { expect, test } from 'vitest';
import { compareStatements } from '../../src/engine/trust/compare';
import { gazetteer } from '../support/documents';
import { openEngine } from '../support/node-engine';

const PAGE = 'wiki/kestrel-dam.md';
const about = (...sentences: string[]) => ['Kestrel Dam is a concrete dam on the Orm River.', ...sentences].join(' ');
const completed = (year: number) => `Kestrel Dam was completed in ${year}.`;

async function disputed(...years: number[]) {
  const engine = await openEngine();
  for (const year of years) await engine.add(`Report ${year}`, about(completed(year)));
  const disputes = async () => (await engine.call('list_disputes')).disputes;
  const claim = async (words: string) => (await engine.claims()).find(({ text }) => text.includes(words));
  return { ...engine, disputes, claim, page: () => engine.disk.read(PAGE) };
}

test('picking a side keeps the other on the page, marked, until the winner’s source goes', async () => {
  const { call, disputes, claim, page } = await disputed(1987, 1989);
  const [{ id, claims }] = await disputes();
  await call('resolve_dispute', { id, outcome: 'pick', winner: claims[1] });
  expect(page()).toMatch(
    /status: active[\s\S]*\nKestrel Dam was completed in 1989.*\n\n> \[!NOTE\]\n> Set aside.*\n> - .*1987/,
  );
  expect(await claim('1987')).toMatchObject({ disputed: false, superseded: true, level: 'low' });
  const { timeline } = await call('read_claim', { id: claims[0] });
  expect(timeline.map(({ step }) => step)).toEqual(['created', 'challenged', 'resolved']);

  await call('remove_source', { path: 'sources/Report 1989.md' });
  expect(page()).not.toContain('[!');
  expect(await claim('1987')).toMatchObject({ superseded: false, level: 'medium' });
});

test('both sides can be kept, each with the user’s words for its scope', async () => {
  const { call, disputes, claim, page } = await disputed(1987, 1989);
  await call('resolve_dispute', {
    id: (await disputes())[0].id,
    outcome: 'scope',
    scopes: ['the wall', '<b>the gates'],
  });
  expect(page()).toMatch(/1987\.\[\^\w+\] \(Scope: the wall\.\) Kestrel.*1989\.\[\^\w+\] \(Scope: \\<b>the gates\.\)/);
  expect(await claim('1989')).toMatchObject({ kind: 'quoted', disputed: false, scope: '<b>the gates' });
  expect((await call('lint')).findings).toEqual([]);
});

test('a dismissed dispute stays dismissed after a recompile and after the cache is wiped', async () => {
  const { call, disputes, reopen, claim } = await disputed(1987, 1989);
  await call('resolve_dispute', { id: (await disputes())[0].id, outcome: 'dismiss' });
  await reopen({ wipe: true });
  await call('compile', { paths: ['sources/Report 1989.md'], afresh: true });
  expect(await claim('1989')).toMatchObject({ disputed: false });
  expect(await call('status')).toMatchObject({ disputes: 0, byStatus: { contradicted: 0 } });
});

test('of three figures, any two stay in dispute when the third’s source goes', async () => {
  const { call, disputes, page } = await disputed(1987, 1989, 1990);
  await call('remove_source', { path: 'sources/Report 1987.md' });
  expect(await disputes()).toHaveLength(1);
  expect(page()).toMatch(/Sources disagree:\n> - .*1989.*\n> - .*1990/);
});

test('undoing an earlier resolution reopens its dispute, and the page is contradicted again', async () => {
  const { add, call, disk } = await openEngine();
  await add('Survey', about(completed(1987), 'Kestrel Dam is 74 metres high.'));
  await add('Report', about(completed(1989), 'Kestrel Dam is 76 metres high.'));
  const changes = [];
  for (const { id } of (await call('list_disputes')).disputes)
    changes.push(await call('resolve_dispute', { id, outcome: 'dismiss' }));
  await call('undo', changes[0]);
  expect(await call('status')).toMatchObject({ disputes: 1, byStatus: { contradicted: 1 } });
  expect(disk.read(PAGE).match(/Sources disagree/g)).toHaveLength(1);
  expect(await call('page_standing', { page: PAGE })).toMatchObject({ isPinned: false });
});

test('a rollback brings back the dispute that the page had, and is itself undone', async () => {
  const { call, disputes, page, disk } = await disputed(1987, 1989);
  const before = page();
  await call('resolve_dispute', { id: (await disputes())[0].id, outcome: 'dismiss' });
  disk.edit(PAGE, (text) => `${text}\nMy note.\n`);
  await call('settle');
  const edited = page();
  const { versions } = await call('page_history', { page: 'Kestrel Dam' });
  expect(versions.map(({ reason }) => reason.split(' ')[0])).toEqual(['Edited', 'Dismiss', 'Compile', 'Compile']);

  const rollback = await call('rollback', { page: PAGE, change: versions[2].change });
  expect([page(), (await disputes()).length]).toEqual([before, 1]);
  await call('undo', rollback);
  expect([page(), (await disputes()).length]).toEqual([edited, 0]);
});

test.each([
  [2019, 2024],
  [2024, 2019],
])('the later figure supersedes, with %i added before %i', async (...years) => {
  const { add, call, claims, disk } = await openEngine();
  for (const year of years)
    await add(`Count ${year}`, about(`As of ${year}, Kestrel Dam employs ${year - 1990} people.`));
  expect((await claims()).filter(({ superseded }) => superseded).map(({ text }) => text)).toEqual([
    expect.stringContaining('2019'),
  ]);
  expect(disk.read(PAGE)).toMatch(/\nAs of 2024.*\n\n> \[!NOTE\]\n> Superseded.*\n> - As of 2019/);
  expect(await call('status')).toMatchObject({ disputes: 0 });
});

test('a later figure from a worse source only disputes', async () => {
  const { add, call } = await openEngine();
  const { source } = await add('Census', about('As of 2019, Kestrel Dam employs 29 people.'));
  await call('set_source_quality', { path: source, tier: 'official' });
  await add('Post', about('As of 2024, Kestrel Dam employs 34 people.'));
  expect(await call('status')).toMatchObject({ disputes: 1 });
});

test.each([
  ['It was completed in 1989.', 'opposed'],
  ['The dam was not completed in 1987.', 'opposed'],
  ['It was completed in 1987.', 'same'],
  ['The bridge was completed in 1989.', undefined],
  ['Critics allege that Kestrel Dam was completed in 1989.', undefined],
])('on the dam’s page, “%s” is %s', (text, relation) => {
  expect(compareStatements(completed(1987), text, 'Kestrel Dam')?.relation).toBe(relation);
});

test('a source that is corrected disputes the claim that it used to share with another', async () => {
  const { add, call, disk, disputes, page } = await disputed(1987);
  const { source } = await add('Guide', about(completed(1987), 'Kestrel Dam has a car park.'));
  disk.edit(source, (text) => text.replace('1987', '1989'));
  await call('add_source', { path: source });
  expect(await disputes()).toHaveLength(1);
  expect(page()).toMatch(/Sources disagree:\n> - .*1987\.\[\^\w+\]\n> - .*1989/);
});

test('a staged page gets its disputes too', async () => {
  const { add, call, claims } = await openEngine();
  await call('set_settings', { staging: 'all' });
  for (const year of [1987, 1989]) await add(`Report ${year}`, about(completed(year)));
  expect((await claims()).map(({ disputed: isDisputed }) => isDisputed)).toEqual([false, true, true]);
});

test('a long source disputes a claim with a sentence that it would not otherwise keep', async () => {
  const { add, call } = await openEngine();
  const aside = (hours: number) => `We waited at the ferry slip for ${hours} hours, as the following section explains.`;
  await add('Diary', aside(3));
  await add('Gazetteer', `${gazetteer(2)}\n${aside(5)}\n`);
  expect(await call('status')).toMatchObject({ disputes: 1 });
});

test.each([
  ['Critics allege that the board spent # million crowns on the gates of the dam.', undefined],
  ['The gates cost # million crowns, critics say.', undefined],
  [
    'Apollo # was launched from Kennedy Space Center on a Saturn rocket with a crew of astronauts bound for the Moon.',
    undefined,
  ],
  ['According to the last census, the valley has # villages.', 'opposed'],
])('with another figure, “%s” is %s', (sentence, relation) => {
  expect(compareStatements(sentence.replace('#', '11'), sentence.replace('#', '12'))?.relation).toBe(relation);
});
