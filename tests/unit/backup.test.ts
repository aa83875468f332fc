import { readFileSync } from 'node:fs';
import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { REPORT, SURVEY } from '../support/documents';
import { type Engine, openEngine } from '../support/node-engine';

const bytesOf = ({ disk }: Engine) =>
  Object.fromEntries(disk.files().map((path) => [path, readFileSync(disk.path(path)).toString('hex')]));

async function archiveOf(files: Record<string, string>) {
  const zip = new ZipWriter(new BlobWriter(), { level: 0 });
  for (const [path, text] of Object.entries(files)) await zip.add(path, new TextReader(text));
  return new File([await zip.close()], 'backup.zip');
}

test('a backup restores byte for byte, with its claims, disputes and history', async () => {
  const original = await openEngine({
    '笔记/水坝 & co.md': '\uFEFF# 水坝\r\n',
    'photo.bin': Uint8Array.from({ length: 256 }, (_, byte) => byte),
    'empty.md': '',
    '.gitignore': 'photo.bin\n',
  });
  await original.add('Field Survey', SURVEY);
  await original.add('Report', REPORT);
  const { file } = await original.call('backup');

  const copy = await openEngine();
  await copy.call('restore_backup', { file });
  expect(bytesOf(copy)).toEqual(bytesOf(original));
  for (const name of ['status', 'list_disputes', 'list_changes'])
    expect(await copy.call(name)).toEqual(await original.call(name));
});

test("other tools' dot-files enter no backup, and leave none", async () => {
  const { call, disk } = await openEngine({ '.env': 'KEY=1', '.git/config': '', 'note.md': 'Hello.' });
  expect(await call('backup')).toMatchObject({ files: 1, leftOut: ['.env', '.git'] });
  const file = await archiveOf({ '.git/hooks/pre-commit': 'echo', 'other.md': 'Hello.' });
  expect(await call('restore_backup', { file })).toEqual({ files: 1, leftOut: ['.git/hooks/pre-commit'] });
  expect(disk.has('.git/hooks')).toBe(false);
});

test.each(['../out.md', 'wiki/../../out.md', '..\\out.md', '/out.md', 'C:/out.md'])(
  'an archive with the entry %s is refused whole',
  async (path) => {
    const { call, disk } = await openEngine();
    const file = await archiveOf({ 'fine.md': 'Fine.', [path]: 'Out.' });
    await expect(call('restore_backup', { file })).rejects.toMatchObject({ code: 'unsafe_archive' });
    expect(disk.files()).toEqual([]);
  },
);

test('a damaged archive, or one that would overwrite a file, writes nothing', async () => {
  const { call, disk } = await openEngine({ 'note.md': 'Mine.' });
  const clashing = await archiveOf({ 'new.md': 'New.', 'note.md': 'Theirs.' });
  await expect(call('restore_backup', { file: clashing })).rejects.toMatchObject({ code: 'not_empty' });

  const bytes = Buffer.from(await (await archiveOf({ 'a.md': 'First.', 'b.md': 'Second.' })).arrayBuffer());
  bytes[bytes.indexOf('Second.')] ^= 1;
  for (const file of [new File([bytes], 'flipped.zip'), new File(['no zip'], 'text.zip')])
    await expect(call('restore_backup', { file })).rejects.toMatchObject({ code: 'bad_archive' });
  expect(disk.snapshot('')).toEqual({ 'note.md': 'Mine.' });
});

test('a backup of a newer format is refused before anything is written', async () => {
  const { call, disk } = await openEngine();
  const file = await archiveOf({ 'note.md': 'Hello.', '.ibid/config.toml': 'format = 2\n' });
  await expect(call('restore_backup', { file })).rejects.toMatchObject({ code: 'newer_version' });
  expect(disk.files()).toEqual([]);
});
