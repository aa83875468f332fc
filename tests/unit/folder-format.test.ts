import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUIDE, REPORT, SURVEY } from '../support/documents';
import { diskAt } from '../support/disk';
import { inventedCitations } from '../support/invariants';
import { openEngine } from '../support/node-engine';

test('a wiki that the first release wrote opens whole, and can be worked on', async () => {
  const files = diskAt('tests/fixtures/wiki-format-1');
  const { call, claims, add, disk } = await openEngine(
    Object.fromEntries(files.files().map((path) => [path, readFileSync(files.path(path))])),
  );
  const expected = JSON.parse(readFileSync('tests/fixtures/wiki-format-1.json', 'utf8'));
  expect(await call('status')).toMatchObject(expected.status);
  expect(await claims()).toMatchObject(expected.claims);
  expect((await call('list_changes')).changes).toMatchObject(expected.changes);
  expect((await call('list_sources')).sources).toMatchObject(expected.sources);
  expect(disk.snapshot('')).toEqual(files.snapshot(''));

  await call('undo', { change: expected.changes.find(({ reason }) => reason === 'Compile Report.md').id });
  expect((await call('status')).disputes).toBe(0);
  await add('Tarn Mill', 'Tarn Mill is a water mill below Kestrel Dam.');
  expect(inventedCitations(disk)).toEqual([]);
});

test('a folder of a newer format can be read, is not written to, and says why', async () => {
  const { add, call, disk, reopen } = await openEngine();
  await add('Field Survey', SURVEY);
  disk.write('.ibid/config.toml', 'format = 2\n');
  const files = disk.snapshot('');
  await reopen({ wipe: true });
  expect((await call('search', { query: 'spillway' })).hits).not.toEqual([]);
  await expect(add('Report', REPORT)).rejects.toMatchObject({
    code: 'read_only',
    message: expect.stringContaining('newer Ibid'),
  });
  await call('ask', { question: 'How high is the dam?' });
  expect(disk.snapshot('')).toEqual(files);
});

test('two copies that compiled different sources merge with git, and conflict markers are never claims', async () => {
  const { add, call, claims, disk, reopen } = await openEngine();
  const git = (...args: string[]) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd: disk.root, stdio: 'pipe' },
    );
  const compileOn = async (branch: string, title: string, text: string) => {
    git('checkout', '-B', branch, ...(branch === 'base' ? [] : ['base']));
    await reopen({ wipe: true });
    await add(title, text);
    git('add', '-A');
    git('commit', '-m', title);
  };
  git('init');
  await compileOn('base', 'Field Survey', SURVEY);
  await compileOn('ours', 'Report', `${REPORT}\n${GUIDE}`);
  await compileOn(
    'theirs',
    'Visits',
    '# Kestrel Dam\n\nKestrel Dam draws many visitors. Tours of the dam run on Sundays.',
  );
  expect(() => git('merge', 'ours')).toThrow(/Command failed/);
  expect(git('diff', '--name-only', '--diff-filter=U').toString()).not.toContain('.ibid');
  expect(disk.read('wiki/kestrel-dam.md')).toContain('<<<<<<<');

  await reopen();
  expect((await call('list_changes')).changes.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(['Compile Report.md', 'Compile Visits.md']),
  );
  expect((await call('status')).sources).toBe(3);
  expect((await claims()).filter(({ text }) => /<{7}|={7}|>{7}|HEAD/.test(text))).toEqual([]);
  expect((await call('lint')).findings).toContainEqual(
    expect.objectContaining({ page: 'wiki/kestrel-dam.md', message: expect.stringMatching(/conflict/i) }),
  );
});

test('conflict markers around two versions of one sentence join neither claim, and hide neither', async () => {
  const cited = (id: string) => `[^${id}]: “Quote.” — [A](../sources/a.md "L1-1 0123abcd")\n`;
  const conflict = '<<<<<<< HEAD\nIt is red.[^aaaaaa]\n=======\nIt is blue.[^bbbbbb]\n>>>>>>> theirs\n';
  const { claims } = await openEngine({ 'wiki/a.md': `${conflict}\n${cited('aaaaaa')}${cited('bbbbbb')}` });
  expect((await claims()).map(({ text }) => text)).toEqual(['It is red.', 'It is blue.']);
});
