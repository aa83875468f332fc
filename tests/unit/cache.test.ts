import { expect, test, vi } from 'vitest';
import { emptyCache } from '../../src/engine/store/empty-cache';
import { REPORT, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

test("rebuilding the index keeps the day's spending, and a folder's own cost records count for nothing", async () => {
  const engine = await openEngine();
  await engine.useModel();
  await engine.add('Survey', SURVEY);
  const state = async () => [
    (await engine.call('get_models')).spent,
    await engine.claims(),
    await engine.call('search', { query: 'spillway dam' }),
  ];
  const before = await state();
  expect(before[0].unpricedTokens).toBeGreaterThan(0);

  emptyCache(engine.session.wiki.db);
  expect(await engine.call('status')).toMatchObject({ pages: 0, sources: 0, claims: 0 });
  await engine.reopen();
  expect(await state()).toEqual(before);

  await engine.reopen({ wipe: true });
  expect((await engine.call('audit_log', { view: 'costs' })).rows).not.toEqual([]);
  expect((await engine.call('get_models')).spent).toEqual({ dollars: 0, unpricedTokens: 0 });
});

test("hints of Ibid's own writes list no directory, and one of a change that came by sync is followed", async () => {
  const [engine, other] = [await openEngine(), await openEngine()];
  await engine.add('Report', REPORT);
  const list = vi.spyOn(engine.folder, 'list');
  await engine.session.notice(engine.disk.files());
  expect(list).not.toHaveBeenCalled();

  await other.call('add_source', { title: 'Note', text: 'The Orm rises at Lake Sel.' });
  for (const path of other.disk.files()) engine.disk.write(path, other.disk.read(path));
  await engine.session.notice(other.disk.files('.ibid/changes'));
  expect((await engine.call('list_sources')).sources.map(({ state }) => state)).toEqual(['compiled', 'compiled']);
});

test("a callout's title is a line of its own, without the callout's type", async () => {
  const engine = await openEngine({
    'Note.md': '> [!tip]- Before you go\n> Bring a **lantern** along.\n> It is dark.\n',
  });
  const { items } = await engine.call('context', { goal: 'lantern', budget: 500 });
  expect(items[0].text).toBe('Before you go\nBring a lantern along. It is dark.');
  expect((await engine.call('ask', { question: 'Bring a lantern?' })).answer).toBe('Bring a lantern along. [1]');
});
