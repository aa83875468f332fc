import { expect, test } from 'vitest';
import { SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

const PATH = 'sources/mill.md';
const PAGE = 'wiki/tarn-mill.md';
const mill = (kind: string) =>
  `# Tarn Mill\n\n## Description\n\nTarn Mill is a ${kind} mill on the Orm river. The wheel of Tarn Mill is made of oak.\n\n## Owners\n\nThe Brand family bought the building in 1820. A trust has run the site since 1990.\n`;
const body = (text: string) => text.replace(/^---[^]*?\n---\n+/, '');

test("a source's corrected opening takes the old lead's place", async () => {
  const { call, disk } = await openEngine({ [PATH]: mill('water') });
  await call('add_source', { path: PATH });
  disk.write(PATH, mill('tide'));
  await call('add_source', { path: PATH });
  expect(body(disk.read(PAGE))).toMatch(/^Tarn Mill is a tide[^]*made of oak/);
});

test('writing one of two sources afresh keeps the lead first', async () => {
  const { call, disk, add } = await openEngine({ [PATH]: mill('water') });
  await call('add_source', { path: PATH });
  await add(
    'Visit',
    '# Tarn Mill\n\nThe shop at Tarn Mill sells flour on Sundays. Dogs may enter the garden on a leash.',
  );
  await call('compile', { paths: [PATH], afresh: true });
  expect(body(disk.read(PAGE))).toMatch(/^Tarn Mill is a water[^]*sells flour/);
});

test('writing a renamed, hand-edited page afresh keeps the lead first', async () => {
  const { call, disk, add } = await openEngine();
  const { source } = await add('Field Survey', SURVEY);
  const { path } = await call('rename_page', { path: 'wiki/kestrel-dam.md', title: 'Old Barrage' });
  disk.edit(path, (text) => text.replace(/(\n## .*\n\n[^]*?)\.\[\^/, '$1, I believe.[^'));
  await call('settle');
  await call('compile', { paths: [source], afresh: true });
  expect(body(disk.read(path))).toMatch(/^Kestrel Dam is [^]*I believe/);
});
