import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { REPORT, SURVEY } from '../support/documents';
import { startRegistry } from '../support/registry';
import { type App, expect, test } from './fixtures';

const navigate = ({ page }: App, name: string) => page.getByRole('link', { name, exact: true }).click();

async function downloaded({ page }: App, click: Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click]);
  return {
    name: download.suggestedFilename(),
    buffer: readFileSync(await download.path()),
    mimeType: 'application/zip',
  };
}

test('a decision, a link and looked-up docs are made in the app, and come along in context', async ({ app }) => {
  const { page } = app;
  const dialog = page.getByRole('dialog');
  const registry = await startRegistry();
  await app.openFolder();
  await app.call('set_registries', registry.addresses);
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });

  await navigate(app, 'Knowledge');
  await page.getByRole('button', { name: 'Record a decision' }).click();
  await dialog.getByLabel('Title').fill('Hold a jubilee');
  await dialog.getByLabel('Decision', { exact: true }).fill('We mark the anniversary.');
  await dialog.getByRole('button', { name: 'Choose a page' }).click();
  await page.getByRole('option', { name: /^Kestrel Dam/ }).click();
  await dialog.getByLabel('1987').check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Update Hold a jubilee' }).click();
  await dialog.getByLabel('Status').selectOption('accepted');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.locator('main .badge')).toHaveText('accepted');
  await app.call('add_source', { title: 'Report', text: REPORT });
  await expect(page.locator('main')).toContainText('rests on a claim that is now disputed');

  await navigate(app, 'Links');
  await page.getByRole('button', { name: 'Annotate a link' }).click();
  await dialog.getByLabel('Address').fill('https://dams.test/safety');
  await dialog.getByLabel('Summary').fill('How spillways are checked.');
  await dialog.getByLabel('Concerns').fill('Kestrel Dam');
  await dialog.getByRole('button', { name: 'Save' }).click();

  await navigate(app, 'Docs');
  for (const name of ['example.test/Acme/kit/retry', '@acme/burrow@1.0.0']) {
    await page.getByLabel('Package or address').fill(name);
    await page.getByRole('button', { name: 'Look up' }).click();
    await expect(page.locator('main .list')).toContainText(name.replace('@1', ' 1'));
  }
  registry.close();
  await page.locator('main .list').getByRole('button', { name: 'Compile' }).last().click();
  await expect(page.locator('main .list')).toContainText('Compiled');

  await navigate(app, 'Context');
  await page.getByLabel('Goal').fill('Kestrel Dam');
  for (const words of ['We mark the anniversary.', 'How spillways are checked.', '74 metres'])
    await expect(page.locator('main pre')).toContainText(words);
});

test('every format is exported in the browser, and the site opens from disk with working citations', async ({
  app,
}) => {
  const { page } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  await navigate(app, 'Export');
  const table = await downloaded(
    app,
    page.getByRole('group', { name: 'Citation table' }).getByRole('button', { name: 'Download' }).click(),
  );
  expect([table.name, table.buffer.toString()]).toEqual(['citations.csv', expect.stringContaining('74 metres high')]);
  await page.getByRole('group', { name: 'Website' }).getByRole('button', { name: 'Save in folder' }).click();
  await expect(page.getByText(/Wrote \d+ files/)).toBeVisible();
  for (const { name: format } of (await app.call('list_export_formats')).formats)
    expect((await app.call('export', { format })).files.map(app.disk.read).join(), format).toContain('Kestrel Dam');

  await page.goto(pathToFileURL(app.disk.path('exports/site/index.html')).href);
  await page.getByRole('link', { name: 'Graph' }).click();
  await page.locator('svg a', { hasText: 'Kestrel Dam' }).locator('circle').click();
  await page.locator('.footnote-ref a').first().click();
  await page.locator(':target').getByRole('link', { name: 'Field Survey' }).click();
  await expect(page.locator('figure:target blockquote')).toContainText('concrete gravity dam');
  await expect(page.locator('body')).toHaveCSS('font-family', /Georgia/);
});

test("a folder's backup is restored as a wiki in the browser, whose own backup has the same bytes", async ({ app }) => {
  const { page } = app;
  app.disk.write('notes/笔记.md', '# 笔记\r\n');
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  const backUp = async () => {
    await navigate(app, 'Export');
    return downloaded(app, page.getByRole('button', { name: 'Download a backup' }).click());
  };
  const [status, backup] = [await app.call('status'), await backUp()];
  await page.getByLabel('Backup to restore').setInputFiles(backup);
  await expect(page.getByText(/Restored \d+ files/)).toBeVisible();
  expect(await app.call('status')).toEqual(status);

  const again = await backUp();
  await expect(page.locator('main')).toContainText("kept in the browser's storage");
  const onDisk = app.disk.files().map((path) => [path, new Uint8Array(readFileSync(app.disk.path(path)))]);
  expect(unzipSync(new Uint8Array(again.buffer))).toEqual(Object.fromEntries(onDisk));
});
