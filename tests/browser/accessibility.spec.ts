import { SURVEY } from '../support/documents';
import { makePdf } from '../support/make-pdf';
import { linkedRoutes, overflowsSideways, seriousViolations, visit } from '../support/screens';
import { expect, test } from './fixtures';

test('axe finds no serious violation on any screen of the navigation or on a page, in light or dark', async ({
  app,
}) => {
  test.slow();
  const { page } = app;
  const found: string[] = [];
  const check = async (name: string) => {
    await page.emulateMedia({ colorScheme: 'light' });
    found.push(...(await seriousViolations(page)).map((line) => `${name}: ${line}`));
    await page.emulateMedia({ colorScheme: 'dark' });
    found.push(...(await seriousViolations(page, ['color-contrast'])).map((line) => `${name}, dark: ${line}`));
  };
  await page.getByRole('button', { name: 'Try a sample' }).waitFor();
  await check('start');
  await page.getByRole('button', { name: 'Try a sample' }).click();
  await page.locator('.claim', { hasText: '74 metres high' }).click();
  await page.locator('.pdf-page mark').first().waitFor();
  await check('page');
  for (const route of await linkedRoutes(page)) {
    await visit(page, route);
    await check(route);
  }
  expect(found).toEqual([]);
});

test('the main job can be done by keyboard alone, 360 pixels wide', async ({ app }) => {
  const { page } = app;
  const { keyboard } = page;
  await page.setViewportSize({ width: 360, height: 720 });
  const tabTo = async (target: ReturnType<typeof page.locator>) => {
    await target.waitFor();
    for (let presses = 0; presses < 60 && !(await target.evaluate((element) => element.matches(':focus'))); presses++)
      await keyboard.press('Tab');
    await expect(target).toBeFocused();
    await expect(target).toBeInViewport();
    expect(await overflowsSideways(page)).toBe(false);
  };
  const command = async (shortcut: string, text: string) => {
    await keyboard.press(shortcut);
    await keyboard.type(text);
    await keyboard.press('Enter');
  };

  await tabTo(page.getByRole('button', { name: 'Keep a wiki in this browser' }));
  await keyboard.press('Enter');
  const chooser = page.waitForEvent('filechooser');
  await tabTo(page.locator('main').getByRole('button', { name: 'Add documents' }));
  await keyboard.press('Enter');
  await (await chooser).setFiles(app.desktop.write('Field Survey.pdf', await makePdf(SURVEY)));
  await page.locator('.cards').waitFor();
  await app.call('settle');

  await command('/', 'kestrel dam');
  const citation = page.getByRole('button', { name: 'Citation 2', exact: true });
  await tabTo(citation);
  await keyboard.press('Enter');
  await expect(page.getByRole('complementary', { name: 'Evidence' })).toBeFocused();
  await expect(page.locator('.pdf-page mark').first()).toBeInViewport();
  await keyboard.press('Escape');
  await expect(citation).toBeFocused();

  await command('Control+k', 'How many metres high does Kestrel Dam stand?');
  await expect(page.locator('.answer')).toContainText('74 metres');
  await tabTo(page.locator('.answer').getByRole('button', { name: 'Citation 1' }).first());
  await keyboard.press('Enter');
  await expect(page.locator('.pdf-page mark').first()).toBeInViewport();
});
