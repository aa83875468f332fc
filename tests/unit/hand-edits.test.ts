import { expect, test } from 'vitest';
import { REPORT, SURVEY } from '../support/documents';
import { proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';

const PAGE = 'wiki/kestrel-dam.md';
const NOTE = '\n\nMy  own *note*,\twith odd   spacing. \n';
const byHand = (text: string) =>
  text
    .replace('tags: []', 'tags: [visited] # twice\nrating: 5')
    .replace('It stands 74 metres high', 'It towers 74 metres high')
    .replace(/\n(?=\n\[\^\w+\]:)/, NOTE);

function expectKept(text: string) {
  for (const mine of [
    'tags: [visited] # twice\nrating: 5',
    'It towers 74 metres high, and its crest is 310 metres long.',
    NOTE,
  ])
    expect(text).toContain(mine);
}

test('an edit made before a compile survives it, its undo, and the removal of every source', async () => {
  const { add, call, disk } = await openEngine();
  const survey = await add('Field Survey', SURVEY);
  disk.edit(PAGE, byHand);
  const report = await add('Report', REPORT);
  expect(disk.read(PAGE)).toContain('spillway gates during the summer');
  expectKept(disk.read(PAGE));

  disk.edit(PAGE, (text) => `${text}\nA later line.\n`);
  await call('undo', { change: report.change });
  expect(disk.read(PAGE)).not.toContain('during the summer');
  await call('remove_source', { path: survey.source });
  expectKept(disk.read(PAGE));
  expect(disk.read(PAGE)).toContain('\nA later line.\n');
  expect(disk.read(PAGE)).not.toContain('Silt');
});

test('an edit made while the model is writing survives', async () => {
  const { add, useModel, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  const model = await useModel();
  model.behave = ({ stage }) => {
    if (stage === 'write' && !disk.read(PAGE).includes('towers')) disk.edit(PAGE, byHand);
    return undefined;
  };
  await add('Report', REPORT);
  expect(disk.read(PAGE)).toContain('during the summer');
  expectKept(disk.read(PAGE));
});

test('an edit made in the instant before the write survives', async () => {
  const { add, disk, folder } = await openEngine();
  await add('Field Survey', SURVEY);
  const { write } = folder;
  folder.write = async (path, data) => {
    await write(path, data);
    if (path.startsWith('.ibid/changes/') && (data as string).includes('"compiled"'))
      disk.edit(PAGE, (text) => text.replace('to be sound', 'to be very sound'));
  };
  await add('Report', REPORT);
  expect(disk.read(PAGE)).toContain('during the summer');
  expect(disk.read(PAGE)).toContain('to be very sound');
});

test('a page saved with CRLF and a byte order mark keeps both', async () => {
  const { add, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  disk.edit(PAGE, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await add('Report', REPORT);
  expect(disk.read(PAGE)).toMatch(/^\uFEFF---\r\ntitle: Kestrel Dam\r\n/);
  expect(disk.read(PAGE)).toMatch(/Sources disagree:\r\n> - .*1987/);
  expect(disk.read(PAGE)).not.toMatch(/[^\r]\n/);
});

test('a claim that the user deleted stays deleted, even after a wipe and a fresh compile', async () => {
  const { add, call, disk, reopen } = await openEngine();
  const { source } = await add('Field Survey', SURVEY);
  disk.edit(PAGE, (text) => text.replace(/ The dam was built to control.*?\[\^\w+\]/, ''));
  await reopen({ wipe: true });
  await call('compile', { paths: [source], afresh: true });
  expect(proseOnDisk(disk)).toContain('74 metres');
  expect(proseOnDisk(disk)).not.toContain('built to control');
});

test('opening a folder writes nothing, and an AGENTS.md or index.md that was there first is kept', async () => {
  const files = { 'AGENTS.md': '# Rules\r\nBe kind.', 'wiki/index.md': '# My index\n\n- [[kestrel-dam]]  ' };
  const { add, call, disk } = await openEngine(files);
  expect(disk.snapshot('')).toEqual(files);
  const { change } = await add('Field Survey', SURVEY);
  expect(disk.read('AGENTS.md')).toBe(files['AGENTS.md']);
  expect(disk.read('wiki/index.md').startsWith(files['wiki/index.md'])).toBe(true);
  expect(disk.read('wiki/index.md')).toContain('[[kestrel-dam|Kestrel Dam]]');
  await call('undo', { change });
  expect(disk.snapshot()).toEqual({ 'wiki/index.md': files['wiki/index.md'] });
});

test('a line typed inside the generated index moves below it', async () => {
  const { add, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  disk.edit('wiki/index.md', (text) => text.replace('<!-- ibid:end', 'Remember the mill.\n$&'));
  await add('Report', REPORT);
  expect(disk.read('wiki/index.md')).toMatch(/kestrel-power-station[\s\S]*ibid:end -->\n\nRemember the mill\.\n$/);
});
