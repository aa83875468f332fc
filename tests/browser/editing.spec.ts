import { GUIDE } from '../support/documents';
import { type App, expect, test } from './fixtures';

async function edit(app: App, path: string) {
  await app.page.evaluate((route) => (location.hash = route), `/edit/${path}`);
  await expect(app.page.getByRole('textbox', { name: 'Page text' })).toBeFocused();
}

test('a new page is written with a completed link and a citation, then renamed, deleted, brought back and merged', async ({
  app,
}) => {
  const { page, disk } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Guide', text: GUIDE });
  await page.getByRole('button', { name: 'New page' }).click();
  await page.getByLabel('Title').fill('My walk');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Page text' })).toBeFocused();
  await page.keyboard.type('Salmon swim up the [[orm');
  await page.getByRole('option', { name: /Orm River/ }).click();
  await page.keyboard.type(' in autumn.');
  await page.getByRole('button', { name: 'Cite a source' }).click();
  await page.locator('.source-pane .excerpt', { hasText: 'Salmon' }).evaluate(({ firstChild }) => {
    const at = firstChild!.textContent!.indexOf('swim upstream');
    getSelection()!.setBaseAndExtent(firstChild!, at, firstChild!, at + 8);
  });
  await page.getByRole('button', { name: 'Cite this' }).click();
  await expect
    .poll(() => disk.read('wiki/my-walk.md'))
    .toMatch(
      /\nSalmon swim up the \[\[orm-river\|Orm River\]\] in autumn\.\[\^(\w{6})\]\n\n\[\^\1\]: “Salmon swim upstream each autumn.*bank\.”/,
    );
  await page.getByRole('button', { name: 'Done' }).click();
  await page.locator('.cite').click();
  await expect(page.locator('.evidence mark')).toContainText('Salmon swim upstream each autumn');

  await page.locator('.prose').getByRole('link', { name: 'Orm River' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Orm River');
  await page.getByRole('button', { name: 'Page actions' }).click();
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Title').fill('The Orm');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/the-orm\.md$/);
  expect(disk.read('wiki/my-walk.md')).toContain('[[the-orm|Orm River]]');

  const renamed = disk.read('wiki/the-orm.md');
  await page.getByRole('button', { name: 'Page actions' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  const toast = page.getByRole('status').filter({ hasText: 'Deleted' });
  await toast.waitFor();
  expect(disk.has('wiki/the-orm.md')).toBe(false);
  await toast.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => disk.has('wiki/the-orm.md') && disk.read('wiki/the-orm.md')).toBe(renamed);

  await page.keyboard.press('g');
  await page.keyboard.press('g');
  await page.locator('.graph-controls').getByRole('button', { name: 'My walk' }).click();
  await page.getByRole('button', { name: 'Merge into' }).click();
  await page.getByRole('combobox', { name: /Merge/ }).fill('the orm');
  await page.keyboard.press('Enter');
  await expect(page.locator('.prose')).toContainText('Salmon swim up the');
  expect(disk.has('wiki/my-walk.md')).toBe(false);
});

test('an edit made outside is merged in, an overlap waits for a choice, and line ends stay', async ({ app }) => {
  const { page, disk } = app;
  disk.write('Note.md', 'One is first.\r\n\r\nTwo is second.\r\n\r\nThree is third.\r\n');
  await app.openFolder();
  await edit(app, 'Note.md');
  disk.edit('Note.md', (text) => text.replace('third', 'last'));
  await page.keyboard.type('Number ');
  await expect
    .poll(() => disk.read('Note.md'))
    .toBe('Number One is first.\r\n\r\nTwo is second.\r\n\r\nThree is last.\r\n');
  await expect(page.getByRole('textbox', { name: 'Page text' })).toContainText('Three is last.');
  await expect(page.locator('.toolbar').getByRole('status')).toHaveText('Saved');

  // The page's timers stand still, so that the outside edit comes before the autosave on any machine.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.type('mine ');
  const outside = 'Number theirs One is first.\r\n\r\nTwo is second.\r\n\r\nThree is the end.\r\n';
  disk.write('Note.md', outside);
  await page.clock.resume();
  await expect(page.getByRole('alert')).toContainText('Choose a version');

  await page.getByRole('link', { name: 'Home' }).click();
  await expect(page.getByRole('alert')).toContainText('is not saved');
  expect(disk.read('Note.md')).toBe(outside);
  await edit(app, 'Note.md');
  await page.getByRole('button', { name: 'Keep mine' }).click();
  await expect.poll(() => disk.read('Note.md')).toBe(outside.replace('theirs', 'mine'));
});
