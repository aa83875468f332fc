import { approveUntil } from '../support/approve';
import { SURVEY } from '../support/documents';
import { visit } from '../support/screens';
import { expect, test } from './fixtures';

test('an open diff shows whole words, and stays open when the wiki changes', async ({ app }) => {
  const { page } = app;
  app.disk.write('Note.md', 'See [[Tarn]] and [the mill].\n');
  await app.openFolder();
  await app.call('save_page', { path: 'Note.md', text: 'See Tarn and [the mill].\n' });
  await visit(page, '/history');
  await page.getByRole('button', { name: 'Diff' }).click();
  await expect(page.locator('del')).toHaveText(['[[Tarn]]']);
  await app.call('create_page', { title: 'Other' });
  await expect(page.locator('.entry')).toHaveCount(2);
  await expect(page.locator('del')).toBeVisible();
});

test("a suggestion is sent at once, and a run's next step leaves a question that is being typed alone", async ({
  app,
}) => {
  const { page } = app;
  const box = page.getByLabel('Question');
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  await page.getByRole('link', { name: 'What changed this week?' }).click();
  await expect(page.locator('.answer')).toBeVisible();

  // The run waits for its approval, so the typing comes before its end on any machine.
  await box.fill('Archive Kestrel Dam');
  await box.press('Enter');
  await page.getByRole('dialog').waitFor();
  await box.evaluate((input: HTMLInputElement) => {
    input.value = 'How high';
    input.dispatchEvent(new InputEvent('input', { bubbles: true }));
  });
  await approveUntil(page, page.locator('.run-summary').waitFor());
  const { runs } = await app.call('list_runs');
  expect(runs[0].next).toBeTruthy();
  await expect(box).toHaveValue('How high');
});

test('a second press of Enter does not purge', async ({ app }) => {
  const { page, disk } = app;
  disk.write('Note.md', 'The code is marmalade.\n');
  await app.openFolder();
  await visit(page, '/review/lint');
  await page.getByRole('button', { name: 'Purge a secret' }).click();
  await page.getByLabel('The exact text').fill('marmalade');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Purge for good' }).waitFor();
  await page.keyboard.press('Enter');
  await app.call('settle');
  expect(disk.read('Note.md')).toContain('marmalade');
  await page.getByRole('button', { name: 'Purge for good' }).click();
  await expect.poll(() => disk.read('Note.md')).not.toContain('marmalade');
});
