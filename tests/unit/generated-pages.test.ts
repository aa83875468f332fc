import { expect, test } from 'vitest';
import { GUIDE, REPORT, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

const GENERATED = ['wiki/index.md', 'wiki/overview.md'];

test('the index and overview that follow each change equal those made from nothing', async () => {
  const { add, call, disk, reopen } = await openEngine();
  await add('Field Survey', SURVEY);
  const { source } = await add('Guide', GUIDE);
  const { change } = await add('Report', REPORT);
  await call('rename_page', { path: 'wiki/kestrel-dam.md', title: 'Zed Dam' });
  disk.edit('wiki/zed-dam.md', (text) => text.replace(/^type: .*/m, 'category: Works'));
  await call('settle');
  await call('remove_source', { path: source });
  await call('undo', { change });
  const followed = GENERATED.map(disk.read);
  expect(followed[0]).toMatch(/## Works\n\n- \[\[zed-dam\|Zed Dam\]\]/);

  for (const path of GENERATED) disk.write(path, '');
  await reopen({ wipe: true });
  await call('create_page', { title: 'A note', text: 'Some words.' });
  expect(GENERATED.map(disk.read)).toEqual(followed);
});

test('an index that was deleted comes back with the next change, although no page has changed', async () => {
  const { add, call, disk, folder } = await openEngine();
  await add('Field Survey', SURVEY);
  const index = disk.read('wiki/index.md');
  await folder.remove('wiki/index.md');
  await call('create_page', { title: 'A note', text: 'Some words.' });
  expect(disk.read('wiki/index.md')).toBe(index);
});
