import { readFileSync } from 'node:fs';
import { drop } from '../support/browser';
import { GUIDE, REPORT, SURVEY } from '../support/documents';
import { makePdf } from '../support/make-pdf';
import { type App, expect, test } from './fixtures';

test.use({ offlineSupport: true });

async function dropDocuments(app: App) {
  const pdf = app.desktop.write('Field Survey.pdf', await makePdf(SURVEY));
  await app.openFolder();
  await drop(app.page, [pdf, app.desktop.write('report.md', REPORT), app.desktop.write('guide.txt', GUIDE)]);
  await app.page.getByRole('navigation').getByRole('link', { name: 'Kestrel Dam' }).waitFor();
  await app.call('settle');
  expect(readFileSync(app.disk.path('sources/Field Survey.pdf'))).toEqual(readFileSync(pdf));
  expect(app.disk.read('wiki/kestrel-dam.md')).toContain('[[orm-river|Orm River]]');
  expect(app.disk.read('wiki/kestrel-dam.md')).toMatch(
    /^\[\^\w{6}\]: “It stands 74 metres high.*” — \[Field Survey, p\. 1\]\(\.\.\/sources\/Field%20Survey\.pdf#page=1 "L\d+-\d+ \w{8}"\)$/m,
  );
  for (const generated of ['index', 'overview'])
    expect(app.disk.read(`wiki/${generated}.md`)).toContain('[[kestrel-dam|Kestrel Dam]]');
  expect(app.disk.read('wiki/log.md')).toContain('Compile');
}

async function readTheEvidence({ page }: App) {
  await page.getByRole('navigation').getByRole('link', { name: 'Kestrel Dam' }).click();
  await expect(page.locator('main footer')).toContainText('Orm River');
  await page.locator('.claim', { hasText: '74 metres high' }).click();
  const marks = page.getByRole('complementary', { name: 'Evidence' }).locator('.pdf-page mark');
  await expect(marks.first()).toBeVisible();
  // The sentence starts in the first line of the first paragraph, after the one before it.
  const [left, top] = await marks.first().evaluate(({ style }) => [parseFloat(style.left), parseFloat(style.top)]);
  expect(left).toBeGreaterThan(55);
  expect(top).toBeGreaterThan(20);
  expect(top).toBeLessThan(26);
}

async function ask({ page }: App, question: string) {
  await page.getByRole('link', { name: 'Ask' }).click();
  await page.getByRole('textbox', { name: 'Question' }).fill(question);
  await page.keyboard.press('Enter');
}

async function followCitation({ page }: App) {
  await expect(page.locator('.answer')).toContainText('74 metres');
  await page.locator('.answer').getByRole('button', { name: 'Citation 1' }).first().click();
  await expect(page.locator('.pdf-page mark').first()).toBeVisible();
}

async function restartOffline(app: App) {
  const claims = await app.call('list_claims');
  await app.page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 90_000 });
  app.stopServer();
  await app.restart({ offline: true });
  expect(await app.call('list_claims')).toEqual(claims);
  await readTheEvidence(app);
}

test('in quote mode, dropped documents become a cited wiki that answers questions and works offline', async ({
  app,
}) => {
  await dropDocuments(app);
  await readTheEvidence(app);
  await ask(app, 'How many metres high does Kestrel Dam stand?');
  await followCitation(app);
  await restartOffline(app);

  await drop(app.page, [
    app.desktop.write(
      'Mill.pdf',
      await makePdf('# Tarn Mill\n\nTarn Mill is a water mill. It ground oats until 1952.'),
    ),
  ]);
  await expect(app.page.getByRole('navigation').getByRole('link', { name: 'Tarn Mill' })).toBeVisible();
});

test('with a model, pages are restated and the answer streams in', async ({ app, model }) => {
  await dropDocuments(app);
  expect([...new Set(model.asked.map(({ stage }) => stage))]).toEqual(['select', 'plan', 'write', 'judge']);
  await readTheEvidence(app);
  await expect(app.page.getByRole('complementary')).toContainText('Restated');

  model.behave = ({ stage, user }) => {
    if (stage !== 'answer') return undefined;
    const text = `Kestrel Dam stands 74 metres high [${/\[(\d+)\].*74 metres/.exec(user)![1]}]. It weighs 900 tonnes [1].`;
    return { text, pause: () => expect(app.page.locator('.streaming')).toContainText('Kestrel Dam stands') };
  };
  await ask(app, 'How high does Kestrel Dam stand?');
  await followCitation(app);
  await expect(app.page.locator('.unverified')).toHaveText('It weighs 900 tonnes.');
  await restartOffline(app);
});
