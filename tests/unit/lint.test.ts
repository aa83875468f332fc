import { expect, onTestFinished, test } from 'vitest';
import { SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';
import { article, startSite } from '../support/site';

const PAGE = 'wiki/tarn-mill.md';
const MILL = 'Tarn Mill is a water mill. Tarn Mill ground oats until 1952. Its wheel is 6 metres across.';

async function damaged(edit: (text: string) => string, files = {}) {
  const engine = await openEngine(files);
  await engine.add('Notes', MILL);
  engine.disk.edit(PAGE, edit);
  await engine.call('settle');
  return { ...engine, findings: async (args = {}) => (await engine.call('lint', args)).findings };
}

const inBody = (markdown: string) => (text: string) => text.replace('\n[^', `\n${markdown}\n\n[^`);

test.each<[string, string, (text: string) => string, RegExp]>([
  [
    'broken-citation',
    'a deleted citation line',
    (text) => text.replace(/^\[\^.*1952.*\n/m, ''),
    /“Tarn Mill ground oats until 1952\.”/,
  ],
  [
    'broken-citation',
    'a damaged one',
    (text) => text.replace('1952.” —', '1952. —'),
    /“Tarn Mill ground oats until 1952\.”/,
  ],
  [
    'broken-citation',
    'an altered quote',
    (text) => text.replace('1952.”', '1852.”'),
    /“Tarn Mill ground oats until 1952\.”/,
  ],
  ['unsupported-claim', 'an altered figure', (text) => text.replace('1952.[', '1852.['), /until 1952\.\[\^/],
  ['dangling-link', 'a link to nothing', inBody('- [[Nowhere|that place]]'), /- that place\n/],
  ['dangling-link', 'a misspelt link', inBody('- [[Tarn_Mills]]'), /\[\[tarn-mill\|Tarn_Mills\]\]/],
  ['empty-section', 'a bare heading', inBody('## Later'), /across\.\[\^\w+\]\n\n\[\^/],
  [
    'duplicate-section',
    'a repeated heading',
    inBody('## A\n\nOne.\n\n## B\n\nTwo.\n\n## A\n\nThree.'),
    /## A\n\nOne\.\n\nThree\.\n\n## B\n\nTwo\.\n\n\[\^/,
  ],
])('%s finds %s on its page, and its fix can be undone', async (rule, _what, edit, mended) => {
  const { call, disk, findings } = await damaged(edit);
  const before = disk.read(PAGE);
  expect(await findings()).toMatchObject([{ rule, page: PAGE }]);
  expect(await findings({ page: 'Tarn Mill' })).toEqual(await findings());
  const { change } = await call('fix_findings', { rule });
  expect(disk.read(PAGE)).toMatch(mended);
  expect(await findings()).toEqual([]);
  await call('undo', { change });
  expect(disk.read(PAGE)).toBe(before);
});

test('findings are ranked and grouped by cause, a group is fixed in one change, and the rest can be ignored', async () => {
  const notes = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`notes/${name}.md`, 'See [[Gone]] and [[tarn-mill]].']),
  );
  const { call, disk, findings } = await damaged(inBody('I think the roof was thatched. [[Lost]]'), {
    ...notes,
    'wiki/twin.md': '# Tarn Mills\n\nMine.',
  });
  const { groups } = await call('lint_groups');
  expect(groups.map(({ rule, count }) => `${rule} ${count}`)).toEqual([
    'duplicate-page 1',
    'dangling-link 3',
    'dangling-link 1',
    'uncited-text 1',
    'orphan 1',
  ]);
  expect(await call('fix_findings', { rule: 'dangling-link', cause: groups[1].cause })).toMatchObject({ fixed: 3 });
  expect(disk.read('notes/b.md')).toBe('See Gone and [[tarn-mill]].');
  await call('fix_findings', { rule: 'orphan' });
  await call('ignore_findings', { rule: 'uncited-text' });
  expect((await findings()).map(({ rule }) => rule)).toEqual(['duplicate-page', 'dangling-link']);
});

test('purge leaves a secret only in the original, which it names, and history still works', async () => {
  const [key, mail] = [['sk', 'test_4eC39HqLyjWDarjtT1zdp7dc'].join('-'), 'ada_lorne@example.org'];
  const { add, call, disk, claims, session, reopen } = await openEngine();
  const { source, change } = await add(
    'Notes',
    `${MILL} The miller reads ${mail} daily.\n\nThe key is ${key} for now.`,
  );
  const { findings } = await call('lint');
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'personal-data', page: PAGE }));
  expect(JSON.stringify(findings)).not.toMatch(/lorne|4eC39/);
  await expect(call('purge', { text: mail }, 'agent')).rejects.toMatchObject({ code: 'forbidden' });

  const before = disk.snapshot('');
  await call('purge', { text: mail, dryRun: true });
  expect(disk.snapshot('')).toEqual(before);
  expect(await call('purge', { finding: findings.find(({ rule }) => rule === 'personal-data').id })).toMatchObject({
    remaining: [source],
  });
  await call('purge', { text: key });
  expect(disk.files().filter((path) => /lorne|4eC39/.test(disk.read(path)))).toEqual([source]);
  const { db } = session.wiki;
  const tables = db.column<string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`);
  expect(JSON.stringify(tables.map((table) => db.all(`SELECT * FROM ${table}`)))).not.toMatch(/lorn|4eC39/i);

  await reopen({ wipe: true });
  expect((await claims()).at(-1)).toMatchObject({ kind: 'quoted', text: expect.stringContaining('█') });
  expect((await call('lint')).findings).toEqual([]);
  await call('undo', { change });
  expect(disk.has(PAGE)).toBe(false);
});

test('a snapshot is reported once it is as old as the setting says', async () => {
  const site = await startSite({ '/dam': article('Kestrel Dam', `<p>${SURVEY}</p>`) });
  onTestFinished(site.close);
  let daysLater = 0;
  const engine = await openEngine({}, { now: () => new Date(Date.now() + daysLater * 86_400_000) });
  await engine.call('add_source', { url: `${site.url}/dam` });
  await engine.add('Not from the web', 'The Orm rises at Lake Sel.');
  const old = async () =>
    (await engine.call('lint', { rules: ['old-snapshot'] })).findings.map(({ message }) => message);
  daysLater = 88;
  expect(await old()).toEqual([]);
  daysLater = 91;
  expect(await old()).toEqual([expect.stringMatching(/^The snapshot of http.*\/dam is 9\d days old\.$/)]);
  await engine.call('set_settings', { snapshot_days: 120 });
  expect(await old()).toEqual([]);
});

test('a credential is reported in a note and in a source, although the index blanks it there', async () => {
  const key = `sk-${'a1b2'.repeat(8)}`;
  const engine = await openEngine({ 'Note.md': `My key is ${key} for now.\n`, 'Dots.md': 'Rated •••• by all.\n' });
  await engine.call('keep_source', { title: 'Log', text: `The job ran with ${key} today.` });
  const { findings } = await engine.call('lint', { rules: ['secret'] });
  expect(findings.map(({ page }) => page).sort()).toEqual(['Note.md', 'sources/Log.md']);
  expect((await engine.call('purge', { finding: findings[0].id })).scrubbed).toContain('Note.md');
});
