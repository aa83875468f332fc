import { renameSync } from 'node:fs';
import { visit } from '../support/screens';
import { expect, test } from './fixtures';

test('text typed in a form survives Escape, other screens, a reload, an outside edit and a failed save', async ({
  app,
}) => {
  const { page, disk } = app;
  const dialog = page.getByRole('dialog');
  const purpose = page.getByLabel('What this wiki is for');
  await app.openFolder();

  await visit(page, '/ask');
  await page.getByLabel('Question').fill('Half a question');
  await visit(page, '/settings');
  await purpose.fill('The birds of the valley.');
  disk.write('wiki/purpose.md', '---\nguidance: Latin names first.\n---\n\nFish.\n');
  await expect(page.getByLabel('Guidance for the writer')).toHaveValue('Latin names first.');
  await expect(purpose).toHaveValue('The birds of the valley.');

  await visit(page, '/sources');
  const paste = page.getByRole('button', { name: 'Paste text' });
  await paste.click();
  await dialog.getByLabel('Title').fill('Heron notes');
  await dialog.getByLabel('Text').fill('Herons nest on the north bank of the Orm River.');
  await page.keyboard.press('Escape');
  await expect(paste).toBeFocused();
  await page.reload();
  await paste.click();
  await expect(dialog.getByLabel('Title')).toHaveValue('Heron notes');

  renameSync(disk.root, `${disk.root}-away`);
  await dialog.getByRole('button', { name: 'Add' }).click();
  await expect(dialog.getByRole('alert')).toContainText('folder');
  renameSync(`${disk.root}-away`, disk.root);
  await dialog.getByRole('button', { name: 'Add' }).click();
  await expect(page.locator('.source-list')).toContainText('Heron notes');
  await paste.click();
  await expect(dialog.getByLabel('Title')).toHaveValue('');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await visit(page, '/ask');
  await expect(page.getByLabel('Question')).toHaveValue('Half a question');
  await visit(page, '/settings');
  await expect(purpose).toHaveValue('The birds of the valley.');
});

test('an edit that was never saved is offered again after a crash, even if its file has gone', async ({ app }) => {
  const { disk, context } = app;
  disk.write('Note.md', 'One is first.\n');
  await app.openFolder();
  await visit(app.page, '/edit/Note.md');
  await expect(app.page.getByRole('textbox', { name: 'Page text' })).toBeFocused();
  // With its timers stopped and its last event withheld, the page gets no chance to save.
  await app.page.evaluate(
    `window.setTimeout = () => 0; addEventListener('visibilitychange', (event) => event.stopPropagation(), true)`,
  );
  await app.page.keyboard.type('Mine. ');
  const page = await context.newPage();
  await app.page.close();
  expect(disk.read('Note.md')).toBe('One is first.\n');
  renameSync(`${disk.root}/Note.md`, `${disk.root}/Other.md`);

  await page.goto(app.url);
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect.poll(() => disk.has('Note.md') && disk.read('Note.md')).toBe('Mine. One is first.\n');
});

test('an edit whose save fails is kept through a reload, and is saved once the folder is back', async ({ app }) => {
  const { page, disk } = app;
  const editor = page.getByRole('textbox', { name: 'Page text' });
  disk.write('Note.md', 'One is first.\n');
  await app.openFolder();
  await visit(page, '/edit/Note.md');
  await expect(editor).toBeFocused();
  renameSync(disk.root, `${disk.root}-away`);
  await page.keyboard.type('Mine. ');
  await page.keyboard.press('Control+s');
  await expect(page.locator('.toolbar').getByRole('status')).toHaveText('Not saved');
  await page.goto('about:blank');
  renameSync(`${disk.root}-away`, disk.root);
  await page.goBack();
  await expect(editor).toContainText('Mine. One is first.');
  await expect.poll(() => disk.read('Note.md')).toBe('Mine. One is first.\n');
});
