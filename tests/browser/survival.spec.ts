import { renameSync, rmSync } from 'node:fs';
import { makePdf } from '../support/make-pdf';
import { gazetteer, REPORT, SURVEY } from '../support/documents';
import { inventedCitations } from '../support/invariants';
import { expect, test } from './fixtures';

test('after all browser storage is wiped, the folder gives back the same claims, disputes and history', async ({
  app,
  model,
}) => {
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  app.disk.edit('wiki/kestrel-dam.md', (text) => text.replace('It stands', 'It towers'));
  model.behave = ({ stage }) => {
    if (stage === 'write')
      app.disk.edit('wiki/kestrel-dam.md', (text) => `${text.replace('\nTyped meanwhile.\n', '')}\nTyped meanwhile.\n`);
    return undefined;
  };
  await app.call('add_source', { title: 'Report', text: REPORT });
  await app.call('undo', await app.call('add_source', { title: 'Lights', text: gazetteer(1) }));
  expect(app.disk.read('wiki/kestrel-dam.md')).toMatch(/It towers 74 metres high[\s\S]*\nTyped meanwhile\.\n/);

  const state = async () => {
    await app.call('settle');
    return Promise.all(
      ['status', 'list_claims', 'list_disputes', 'list_changes', 'list_sources'].map((name) => app.call(name)),
    );
  };
  const [before, files] = [await state(), app.disk.snapshot('')];
  expect(before[0]).toMatchObject({ sources: 2, disputes: 1 });
  await app.restart({ wipe: true });
  await expect(app.call('status')).rejects.toMatchObject({ code: 'no_folder' });
  await app.openFolder();
  expect(await state()).toEqual(before);
  expect(app.disk.snapshot('')).toEqual(files);
});

test('closing the browser mid-compile loses no stored reply, and the job resumes by itself', async ({ app, model }) => {
  await app.openFolder();
  model.behave = ({ stage }) => (stage === 'write' ? { hang: true } : undefined);
  app.call('add_source', { title: 'Lights', text: gazetteer(8) }).catch(() => undefined);
  await expect(app.page.getByRole('region', { name: 'Lights.md' })).toContainText(/Writing.*tokens, price unknown/);

  await app.context.close();
  model.behave = () => undefined;
  model.asked.length = 0;
  await app.restart();
  await app.call('settle');
  expect(new Set(model.asked.map(({ stage }) => stage))).toEqual(new Set(['write', 'judge']));
  expect((await app.call('list_sources')).sources).toMatchObject([{ state: 'compiled' }]);
  expect(inventedCitations(app.disk)).toEqual([]);
});

test('an edit, a new note and a deletion made outside the app show up by themselves', async ({ app }) => {
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  const navigation = app.page.getByRole('navigation');
  await navigation.getByRole('link', { name: 'Kestrel Dam' }).click();
  app.disk.edit('wiki/kestrel-dam.md', (text) => text.replace('two winters', 'two long winters'));
  await expect(app.page.getByRole('main')).toContainText('two long winters');
  app.disk.write('Otters.md', 'Otters live below the dam.');
  await expect(navigation.getByRole('link', { name: 'Otters' })).toBeVisible();
  rmSync(app.disk.path('Otters.md'));
  await expect(navigation.getByRole('link', { name: 'Otters' })).toBeHidden();
});

test('a folder that is moved away is reported, is not read as a deletion, and works again once it is back', async ({
  app,
}) => {
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  const before = await app.call('list_claims');
  renameSync(app.disk.root, `${app.disk.root}-moved`);
  await expect(app.call('settle')).rejects.toMatchObject({ code: 'folder_missing' });
  await expect(app.call('add_source', { title: 'Report', text: REPORT })).rejects.toThrow(/moved or deleted/);
  expect(await app.call('list_claims')).toEqual(before);
  renameSync(`${app.disk.root}-moved`, app.disk.root);
  await app.call('add_source', { title: 'Report', text: REPORT });
  expect((await app.call('status')).sources).toBe(2);
});

test("the main job contacts no host but the app's and the model's, and the key is in no file or log", async ({
  app,
  model,
}) => {
  const key = 'a-key-that-must-not-leak';
  const origins = new Set<string>();
  const logged: string[] = [];
  app.context.on('request', (request) => origins.add(new URL(request.url()).origin));
  app.context.on('console', (message) => logged.push(message.text()));
  await app.page.reload();
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in', apiKey: key });
  await app.openFolder();
  app.disk.write('sources/survey.pdf', await makePdf(SURVEY));
  await app.call('add_source', { path: 'sources/survey.pdf' });
  await app.call('add_source', { title: 'Report', text: `${REPORT}\n\n![Map](http://images.example/map.png)` });
  await app.page.getByRole('navigation').getByRole('link', { name: 'Kestrel Dam' }).click();
  await app.page.locator('.claim').first().click();
  await app.page.locator('.pdf-page').first().waitFor();
  await app.call('ask', { question: 'When was Kestrel Dam completed?' });
  await app.call('export', { format: 'json' });

  expect(model.asked[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(origins).toEqual(new Set([app.url, model.url].map((url) => new URL(url).origin)));
  expect(JSON.stringify([app.disk.snapshot(''), logged])).not.toContain(key);
});
