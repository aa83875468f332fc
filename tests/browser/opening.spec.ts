import { expect, test } from './fixtures';

test('the sample is one click from a cited page, and one more from the highlighted source', async ({ app }) => {
  const { page } = app;
  await page.getByRole('button', { name: 'Try a sample' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Kestrel Dam');
  await page.locator('.claim', { hasText: '74 metres high' }).click();
  await expect(page.locator('.pdf-page mark').first()).toBeVisible();
  await page.keyboard.press('Escape');

  await page.locator('.cite').last().hover();
  await expect(page.getByRole('tooltip')).toContainText('Quoted');
  await page.locator('.prose a', { hasText: 'Orm River' }).first().hover();
  await expect(page.getByRole('tooltip')).toContainText('the longest river');

  const link = page.locator('.local-graph').getByRole('link', { name: 'Orm River' }).first();
  await link.scrollIntoViewIfNeeded();
  const scrolled = () => page.locator('main').evaluate((main) => main.scrollTop);
  await link.click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Orm River');
  expect(await scrolled()).toBe(0);
  await page.goBack();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Kestrel Dam');
  await expect.poll(scrolled).toBeGreaterThan(100);

  await page.getByRole('link', { name: 'Timeline' }).click();
  await page.locator('.year', { hasText: '1987' }).getByRole('link', { name: 'Kestrel Dam' }).click();
  await expect(page.locator('.claim.selected')).toHaveText('Kestrel Dam was completed in 1987.');
});

test('a second tab waits, takes over in one click, and the first tab then waits', async ({ app }) => {
  await app.openFolder();
  await app.call('create_page', { title: 'First' });
  const second = await app.context.newPage();
  await second.goto(app.url);
  await second.getByRole('button', { name: 'Take over in this tab' }).click();
  await expect(second.getByRole('navigation').getByRole('link', { name: 'First' })).toBeVisible();
  await expect(app.page.getByRole('heading', { name: 'Ibid is open in another tab' })).toBeVisible();

  await app.page.getByRole('button', { name: 'Take over in this tab' }).click();
  await expect(second.getByRole('heading', { name: 'Ibid is open in another tab' })).toBeVisible();
  await app.page.locator('.workspace').waitFor();
  await app.call('create_page', { title: 'Second' });
  expect(app.disk.has('wiki/second.md')).toBe(true);
});

test('a recent folder whose permission has lapsed reconnects in one click, and wikis switch in one', async ({
  app,
}) => {
  const { page } = app;
  app.disk.write('Heron.md', 'A heron is a bird.');
  await app.openFolder();
  // As after a browser restart: the handle is remembered, and only a request that follows a click restores it.
  await page.addInitScript(`FileSystemHandle.prototype.queryPermission = async () => 'prompt'`);
  await page.reload();
  await page
    .locator('.recent')
    .getByRole('button', { name: /^wiki-/ })
    .click();
  const heron = page.getByRole('navigation').getByRole('link', { name: 'Heron' });
  await expect(heron).toBeVisible();

  await page.getByRole('button', { name: /switch wiki/ }).click();
  await page.getByRole('button', { name: /New wiki in this browser/ }).click();
  await page.getByLabel('Name').fill('Other');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Other');
  await app.call('create_page', { title: 'Elsewhere' });
  await expect(heron).toBeHidden();

  await page.getByRole('button', { name: /switch wiki/ }).click();
  await page.getByRole('button', { name: /^wiki-/ }).click();
  await expect(heron).toBeVisible();
  expect(app.disk.files()).toEqual(['Heron.md']);
});

test('with no folder picker, a wiki is kept in the browser, outlives its index and can be deleted', async ({ app }) => {
  const { page } = app;
  await page.addInitScript('delete window.showDirectoryPicker');
  await page.reload();
  await expect(page.getByText('This browser cannot open folders')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Open a folder' })).toBeHidden();
  await page.getByRole('button', { name: 'Keep a wiki in this browser' }).click();
  await page.getByRole('button', { name: 'Due diligence' }).click();
  await expect(page.getByRole('button', { name: 'Due diligence' })).toHaveAttribute('aria-pressed', 'true');
  await app.call('create_page', { title: 'Kept' });

  await page.reload();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Rebuild the index' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('My wiki');
  await expect(page.getByRole('navigation').getByRole('link', { name: 'Kept' })).toBeVisible();
  expect((await app.call('get_purpose')).pageTypes).toContain('contract');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Delete this wiki' }).click();
  await page.getByLabel('Type its name').fill('My wiki');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Keep a wiki in this browser' }).click();
  await expect(page.getByRole('heading', { name: 'What is it for?' })).toBeVisible();
});
