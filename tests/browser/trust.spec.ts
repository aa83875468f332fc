import { type App, expect, test } from './fixtures';

const PAGE = 'wiki/kestrel-dam.md';
const report = (year: number) =>
  `Kestrel Dam is a concrete dam on the Orm River. Kestrel Dam was completed in ${year}.`;
const open = ({ page }: App, name: RegExp) =>
  page.getByRole('navigation', { name: 'Wiki' }).getByRole('link', { name }).click();

async function answer(app: App) {
  await open(app, /^Ask/);
  await app.page.getByRole('textbox', { name: 'Question' }).fill('When was Kestrel Dam completed?');
  await app.page.keyboard.press('Enter');
  return app.page.locator('.answer').last();
}

test('two sources that disagree go through dispute, answer, resolution and rollback', async ({ app }) => {
  const { page } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Survey', text: report(1987) });
  await app.call('add_source', { title: 'Report', text: report(1989) });
  const disputed = app.disk.read(PAGE);
  const both = await answer(app);
  for (const words of ['1987', '1989', /disagree/i]) await expect(both).toContainText(words);

  await open(app, /^Review/);
  await page.locator('.side', { hasText: '1989' }).getByRole('button', { name: 'Pick this side' }).click();
  await expect(page.getByText('Nothing awaits your decision.')).toBeVisible();
  expect(app.disk.read(PAGE)).toContain('status: active');
  const settled = await app.call('ask', { question: 'When was Kestrel Dam completed?' });
  expect(settled.answer).toMatch(/^[^(]*1989/);
  expect(settled.answer).not.toContain('disagree');

  await page.goto(`${app.url}#/page/${PAGE}`);
  await page.locator('.claim', { hasText: '1987' }).click();
  await page.getByRole('button', { name: 'Why?' }).click();
  await expect(page.getByRole('list', { name: 'Reasons' })).toContainText('given way');
  await expect(page.getByRole('list', { name: 'Timeline' }).locator('strong')).toHaveText([
    'created',
    'challenged',
    'resolved',
  ]);

  await page.goto(`${app.url}#/history?page=${PAGE}`);
  await page.locator('.entry', { hasText: 'Compile Report' }).getByRole('button', { name: 'Roll back…' }).click();
  await expect(page.getByRole('dialog').locator('ins').first()).toHaveText('contradicted');
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
  await expect.poll(async () => (await app.call('status')).disputes).toBe(1);
  expect(app.disk.read(PAGE)).toBe(disputed);

  await page.locator('.toast', { hasText: 'rolled back' }).getByRole('button', { name: 'Undo' }).click();
  await expect.poll(async () => (await app.call('status')).disputes).toBe(0);
});

test('lint previews a fix and purges personal data, and a source that changes makes its page stale', async ({
  app,
}) => {
  const { page, disk } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Survey', text: `${report(1987)} Its keeper reads ada@example.org daily.` });
  disk.edit(PAGE, (text) => text.replace('1987.[', '1897.['));
  await app.call('settle');
  await page.goto(`${app.url}#/review/lint`);
  await page.getByRole('button', { name: 'Use the quotation' }).click();
  await expect(page.getByRole('dialog').locator('del').first()).toContainText('1897');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('button', { name: 'Use the quotation' })).toBeHidden();

  await page.getByRole('button', { name: 'Purge…' }).click();
  await page.getByRole('button', { name: 'Purge for good' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Scrubbed from[\s\S]*still hold it[\s\S]*sources\/Survey\.md/);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await expect(page.getByText('Lint finds nothing wrong.')).toBeVisible();
  expect(disk.files().filter((path) => disk.read(path).includes('ada@'))).toEqual(['sources/Survey.md']);

  disk.write('sources/Survey.md', report(1990));
  await app.call('settle');
  expect(disk.read(PAGE)).toContain('status: stale');
  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('button', { name: 'Compile again' }).click();
  await expect.poll(() => disk.read(PAGE)).toMatch(/status: active[\s\S]*1990/);
});
