/** The failures of wiki compilers that no other test guards. docs/architecture.md lists them all. */
import { expect, test } from 'vitest';
import { proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';

const PAGE = 'wiki/kestrel-dam.md';
const SURVEY =
  '# Kestrel Dam\n\nKestrel Dam is a concrete dam on the Orm River. The Kestrel Dam was completed in 1987.';

test('repairing links to pages that do not exist makes no page', async () => {
  const { add, call, disk } = await openEngine({ 'wiki/trip.md': 'See [[Tarn Mill]] and [[Holm Aqueduct]].\n' });
  await add('Survey', SURVEY);
  const before = disk.files('wiki');
  const broken = (await call('lint')).findings.filter(({ rule, fix }) => /link/.test(rule) && fix);
  expect(broken).toHaveLength(2);
  await call('fix_findings', { ids: broken.map(({ id }) => id) });
  expect(disk.read('wiki/trip.md')).toBe('See Tarn Mill and Holm Aqueduct.\n');
  expect(disk.files('wiki')).toEqual(before);
});

test.each([
  ['Critics allege that the Kestrel Dam was never finished.', 0],
  ['Work on the Kestrel Dam was abandoned for good.', 1],
])('a model that calls “%s” a contradiction opens %i disputes', async (sentence, count) => {
  const { add, call, useModel } = await openEngine();
  await add('Survey', SURVEY);
  const relations = [{ sentence: 1, known: 1, is: 'opposed' }];
  (await useModel()).behave = ({ stage }) =>
    stage === 'write' ? JSON.stringify({ relations, paragraphs: [], skip: [] }) : undefined;
  await add('Column', `# Kestrel Dam\n\n${sentence}`);
  expect((await call('list_disputes')).disputes).toHaveLength(count);
});

test('a position that a source only reports disputes nothing in quote mode', async () => {
  const { add, call } = await openEngine();
  await add('Survey', SURVEY);
  await add('Column', '# Kestrel Dam\n\nCritics allege that the Kestrel Dam was completed in 1989.');
  expect((await call('list_disputes')).disputes).toEqual([]);
});

test.each(['no model', 'a model whose every sentence is refused'])(
  'with %s, a page opens by saying what its subject is',
  async (writer) => {
    const { add, claims, disk, useModel } = await openEngine();
    if (writer !== 'no model')
      (await useModel()).behave = ({ stage }) => (stage === 'judge' ? '{"supported":[]}' : undefined);
    await add(
      'Kestrel Dam',
      'Rain fell all week during the visit. The gates were painted in 2019.\n\nKestrel Dam is a concrete dam on the Orm River.',
    );
    expect((await claims(PAGE))[0].text).toBe('Kestrel Dam is a concrete dam on the Orm River.');
    expect(proseOnDisk(disk)).toContain('painted in 2019');
  },
);
