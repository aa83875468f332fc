import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';
import { honestReply } from '../support/stand-in-model';

const PAGE = 'wiki/kestrel-dam.md';
const SURVEY =
  '# Kestrel Dam\n\nKestrel Dam is a concrete gravity dam on the Orm River. The Kestrel Dam was completed in 1987. The spillway has four steel gates. The reservoir is rich in trout. The crest is open to walkers.';
const REPORT = '# Kestrel Dam\n\nThe Kestrel Dam was completed in 1989. The power station has three Francis turbines.';
const BOTH = ['sources/Survey.md', 'sources/Report.md'];

async function disputedWiki() {
  const engine = await openEngine();
  await engine.add('Survey', SURVEY);
  return { ...engine, report: await engine.add('Report', REPORT) };
}

test.each(['in the app', 'by hand'])('undoing a compile reaches a page that was renamed %s', async (how) => {
  const { call, disk, report } = await disputedWiki();
  if (how === 'by hand') renameSync(disk.path(PAGE), disk.path('wiki/kestrel-barrage.md'));
  else await call('rename_page', { path: PAGE, title: 'Kestrel Barrage' });
  await call('settle');
  const { change } = await call('undo', { change: report.change });
  expect(proseOnDisk(disk)).toContain('1987');
  expect(proseOnDisk(disk)).not.toMatch(/1989|turbines|disagree/);
  await call('undo', { change });
  expect(proseOnDisk(disk)).toMatch(/1989[^]*turbines/);
  expect(disk.has(PAGE)).toBe(false);
});

test('undoing the addition of a source takes what was compiled from it later too, and it can be added again', async () => {
  const { add, call, disk, report } = await disputedWiki();
  await call('compile', { paths: [report.source], afresh: true });
  const before = disk.read(PAGE);
  const { change } = await call('undo', { change: report.change });
  expect(disk.read(PAGE)).not.toMatch(/1989|turbines|disagree|Report/);
  const redo = await call('undo', { change });
  expect(disk.read(PAGE)).toBe(before);
  await call('undo', { change: redo.change });
  await add('Report', REPORT);
  expect(disk.read(PAGE)).toContain('turbines');
});

test('a dispute that an undo brings back to an edited page is shown as one', async () => {
  const { call, disk, report } = await disputedWiki();
  const { change } = await call('remove_source', { path: report.source });
  disk.edit(PAGE, (text) => text.replace('Kestrel Dam is', 'I went in May. Kestrel Dam is'));
  await call('undo', { change });
  expect(disk.read(PAGE)).toMatch(/Sources disagree:\n> - .*1987.*\n> - .*1989/);
  expect(proseOnDisk(disk).match(/I went in May|198\d/g)).toEqual(['I went in May', '1987', '1989']);
});

test.each([
  ['pick', /Set aside in favour of another source:\n> - .*1987/],
  ['scope', /1987\.\S+ \(Scope: main wall\.\).*1989\.\S+ \(Scope: whole site\.\)/],
])('a dispute settled by %s stays settled when a model writes its sources afresh', async (outcome, shown) => {
  const { call, disk, useModel } = await disputedWiki();
  const [{ id, claims }] = (await call('list_disputes')).disputes;
  await call('resolve_dispute', { id, outcome, winner: claims[1], scopes: ['main wall', 'whole site'] });
  await useModel();
  await call('compile', { paths: BOTH, afresh: true });
  expect((await call('list_disputes')).disputes).toEqual([]);
  expect(disk.read(PAGE)).toMatch(shown);
  expect(disk.read(PAGE)).toContain(' also ');
});

test.each(['quoted', 'restated'])(
  'a withheld page of %s claims stays withheld when a model rewords it',
  async (kind) => {
    const { add, call, disk, useModel } = await openEngine();
    if (kind === 'quoted') await add('Survey', SURVEY);
    const model = await useModel();
    await add('Survey', SURVEY);
    const warnings = [2, 3, 4].map((claim) => ({ claim, kind: 'overstated', concern: 'Too sure.' }));
    model.behave = () => JSON.stringify({ warnings });
    expect(await call('adversarial_review')).toMatchObject({ withheld: [PAGE] });

    const other = await useModel({ model: 'another' });
    other.behave = (asked) => honestReply(asked).replace(/ (is|was|has) also /g, ' also $1 ');
    await call('compile', { paths: [BOTH[0]], afresh: true });
    expect(disk.read(PAGE)).toContain('The crest also is open');
    expect(disk.read(PAGE)).toContain('withheld: true');
    expect((await call('search', { query: 'trout' })).hits.map(({ path }) => path)).not.toContain(PAGE);
  },
);

test('a scope goes with its claim, and does not pass to the other side', async () => {
  const { call, disk } = await disputedWiki();
  const [{ id }] = (await call('list_disputes')).disputes;
  await call('resolve_dispute', { id, outcome: 'scope', scopes: ['main wall', 'whole site'] });
  const before = disk.read(PAGE);
  const { change } = await call('remove_source', { path: BOTH[0] });
  expect(proseOnDisk(disk).trim()).toMatch(/^The Kestrel Dam was completed in 1989\. \(Scope: whole site\.\)\n/);
  await call('undo', { change });
  expect(disk.read(PAGE)).toBe(before);
});
