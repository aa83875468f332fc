import { openFolder } from '../support/browser';
import { expect, test } from './fixtures';

const VAULT = {
  'Kestrel Dam.md':
    '---\ntags: [power]\n---\nKestrel Dam stands 74 metres high.\n\n## Turbines\n\nThree turbines light the valley. Kestrel Dam was completed in 1987.\n',
  'Tarn Mill.md': 'Tarn Mill ground oats for the valley. Tarn Mill was completed in 1790.\n',
  'ops/service.yaml': 'queue: marmalade\nretries: 5\n',
};

test('a plain folder is searched as you type, follows outside edits, and is never written to', async ({ app }) => {
  const { page, disk } = app;
  for (const [path, text] of Object.entries(VAULT)) disk.write(path, text);
  await app.openFolder();
  await page.goto(`${app.url}#/search`);
  const box = page.getByRole('searchbox', { name: 'Search' });
  const results = page.getByRole('list', { name: 'Results' });

  await box.pressSequentially('turbi');
  await expect(results.locator('mark')).toHaveText(['turbines']);
  await box.fill('vallay');
  await page.getByRole('button', { name: 'valley' }).click();
  await expect(results.getByRole('link')).toHaveCount(2);
  await page.getByRole('combobox', { name: 'Tag' }).selectOption('power');
  await expect(results.getByRole('link')).toHaveText(['Kestrel Dam › Turbines']);

  await page.getByRole('link', { name: 'Make a context pack' }).click();
  await expect(page.getByRole('region', { name: 'The pack' })).toContainText('Three turbines light the valley.');

  await page.goto(`${app.url}#/search?q=marmalade`);
  await results.getByRole('link', { name: 'service.yaml' }).click();
  await expect(page.locator('.file-lines')).toContainText('retries: 5');
  expect(disk.snapshot('')).toEqual(VAULT);

  await page.goto(`${app.url}#/search?q=barley`);
  await expect(page.getByText('Nothing matches')).toBeVisible();
  disk.edit('Tarn Mill.md', (text) => text.replace('oats', 'barley'));
  await expect(results.locator('mark')).toHaveText(['barley']);
});

test('a model that cannot be downloaded says so, and keyword search goes on', async ({ app }) => {
  app.disk.write('Tarn Mill.md', VAULT['Tarn Mill.md']);
  await app.context.route('https://huggingface.co/**', (route) => route.abort());
  await app.openFolder();
  await app.page.goto(`${app.url}#/search?q=oats`);
  await app.page.getByRole('button', { name: 'Turn on search by meaning' }).click();
  await expect(app.page.getByRole('alert')).toContainText('could not be downloaded');
  expect(await app.call('search', { query: 'oats', mode: 'hybrid' })).toMatchObject({ hits: [{}], mode: 'keyword' });
});

test('a conversation follows up, is saved as a page, and survives a wipe of the browser', async ({ app }) => {
  for (const [path, text] of Object.entries(VAULT)) app.disk.write(path, text);
  const ask = async (question: string, expected: string) => {
    await app.page.getByRole('textbox', { name: 'Question' }).fill(question);
    await app.page.keyboard.press('Enter');
    await expect(app.page.locator('.answer').last()).toContainText(expected);
  };
  await app.openFolder();
  await app.page.goto(`${app.url}#/ask`);
  await ask('How tall is Kestrel Dam?', '74 metres');
  await app.page.getByRole('button', { name: 'Save as a page' }).click();
  await expect(app.page.getByText('Saved as wiki/answers/how-tall-is-kestrel-dam.md')).toBeVisible();

  await app.restart({ wipe: true });
  await app.openFolder();
  await app.page.goto(`${app.url}#/ask`);
  await app.page.locator('.conversations').getByRole('link', { name: 'How tall is Kestrel Dam?' }).click();
  await expect(app.page.locator('.answer')).toContainText('74 metres');
  await ask('When was it completed?', '1987');
  await ask('Who owns it?', 'The wiki does not answer this');
  await expect(app.page.getByRole('list', { name: 'Searches to try' })).toContainText('Kestrel Dam');
});

test('a question draws on another wiki once it is picked', async ({ app }) => {
  const { page } = app;
  app.desktop.write('Orm.md', 'The Orm rises at Lake Sel.\n');
  app.disk.write('Tarn Mill.md', VAULT['Tarn Mill.md']);
  await openFolder(page, app.desktop.root);
  await page.getByLabel(/switch wiki/).click();
  await page.getByText('Close this wiki').click();
  await app.openFolder();
  await page.goto(`${app.url}#/ask`);
  await page.getByText('Also ask other wikis').click();
  await page.getByRole('checkbox', { name: /^desktop-/ }).check();
  await expect(page.getByText('Also ask other wikis (1)')).toBeVisible();
  await page.getByRole('textbox', { name: 'Question' }).fill('Where does the Orm rise?');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Citation 1' }).click();
  await expect(page.locator('.answer .note')).toContainText('“The Orm rises at Lake Sel.” — desktop-');
});
