import { expect, test } from 'vitest';
import { gazetteer, nameOf } from '../support/documents';
import { inventedCitations, proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';

/** Stored sources, and a model that does `act` when it is first asked for `stage`. */
async function batch(count: number, chapters: number, stage: string, act: (call: any) => Promise<unknown>) {
  const paths = Array.from({ length: count }, (_, n) => `sources/${n}.md`);
  const engine = await openEngine(
    Object.fromEntries(paths.map((path, n) => [path, gazetteer(chapters, n * chapters)])),
  );
  for (const path of paths) await engine.call('keep_source', { path });
  const model = await engine.useModel({ concurrency: 1 });
  let acted: Promise<unknown> | undefined;
  model.behave = async (asked) => {
    if (asked.stage === stage) await (acted ??= act(engine.call));
    return undefined;
  };
  return { ...engine, model, paths };
}

test('a model that is switched off is sent no later wave', async () => {
  const { call, model, paths, disk } = await batch(13, 1, 'select', (act) => act('set_model', { provider: 'none' }));
  await call('compile', { paths });
  const sent = model.asked.map(({ user }) => user).join('\n');
  expect(sent).toContain(`${nameOf(11)} Light`);
  expect(sent).not.toContain(`${nameOf(12)} Light`);
  expect(proseOnDisk(disk)).toContain(`${nameOf(12)} Light`);
});

test('a source that is removed costs the rest of its wave nothing', async () => {
  const { call, paths, disk } = await batch(3, 1, 'judge', (act) => act('remove_source', { path: 'sources/0.md' }));
  await expect(call('compile', { paths })).rejects.toMatchObject({ code: 'source_changed' });
  expect((await call('list_sources')).sources.map(({ state }) => state)).toEqual(['compiled', 'compiled']);
  expect(JSON.stringify(disk.snapshot())).not.toContain(`${nameOf(0)} Light`);
  expect(inventedCitations(disk)).toEqual([]);
});

test('a page that is renamed is not made again, and is still disputed', async () => {
  const { add, useModel, call, disk } = await openEngine();
  await add('Tarn Mill', 'Tarn Mill is a water mill. Tarn Mill was closed in 1952.');
  const model = await useModel();
  model.behave = async ({ stage }) => {
    if (stage === 'write') await call('rename_page', { path: 'wiki/tarn-mill.md', title: 'Old Mill' });
    return undefined;
  };
  await add('Visit', '# Tarn Mill\n\nTarn Mill was closed in 1961. The shop at Tarn Mill sells flour on Sundays.');
  expect((await call('list_pages')).pages.map(({ path }) => path)).toEqual(['wiki/old-mill.md']);
  expect(disk.read('wiki/old-mill.md')).toMatch(/Sources disagree:\n.*1952.*\n.*1961/);
});
