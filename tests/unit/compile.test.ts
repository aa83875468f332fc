import { expect, test } from 'vitest';
import { REPORT, SURVEY } from '../support/documents';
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
