// Every screen, empty, full and failing: axe in light and dark, sideways overflow at 360 px, and pictures to look at.
import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { startApp } from '../support/app';
import { linkedRoutes, overflowsSideways, seriousViolations, visit } from '../support/screens';

const PICTURES = process.env.PICTURES ?? 'test-results/screens';
const DESKTOP = { width: 1360, height: 860 };
const PHONE = { width: 360, height: 740 };

export async function evaluate() {
  mkdirSync(PICTURES, { recursive: true });
  const app = await startApp();
  const { page } = app;
  let [looked, faults] = [0, 0];
  const fault = (name: string, lines: string[]) =>
    lines.forEach((line) => console.log(`${++faults}. ${name}: ${line}`));
  page.on('pageerror', (error) => fault(page.url(), [error.message]));

  const look = async (name: string) => {
    const picture = (variant: string) =>
      page.screenshot({ path: `${PICTURES}/${name.replace(/\W+/g, '-')}.${variant}.png` });
    fault(name, await seriousViolations(page));
    await picture('light');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize(PHONE);
    fault(`${name}, dark at 360 px`, await seriousViolations(page, ['color-contrast', 'scrollable-region-focusable']));
    if (await overflowsSideways(page)) fault(name, ['overflows sideways at 360 px']);
    await picture('phone');
    await page.setViewportSize(DESKTOP);
    await page.emulateMedia({ colorScheme: 'light' });
    looked++;
  };
  /** With `withTabs`, also the screens under each route that it links to. */
  const lookAt = async (state: string, routes: string[], withTabs = false) => {
    for (const route of routes) {
      await visit(page, route);
      await look(`${state} ${route}`);
      const tabs = await page
        .locator(`main a[href^="#${route}/"]`)
        .evaluateAll((links) => links.map((link) => link.getAttribute('href')!.slice(1)));
      if (withTabs) await lookAt(state, [...new Set(tabs)]);
    }
  };

  try {
    await page.getByRole('button', { name: 'Try a sample' }).waitFor();
    await look('start');
    await app.openFolder();
    const routes = await linkedRoutes(page);
    await lookAt('empty', routes);

    for (const name of ['Field Survey.pdf', 'annual-report.md', 'valley-guide.txt']) {
      app.disk.write(`sources/${name}`, readFileSync(`public/sample/${name}`));
      await app.call('add_source', { path: `sources/${name}` });
    }
    await app.call('ask', { question: 'When was Kestrel Dam completed?' });
    await app.call('record_decision', {
      title: 'Raise the dam',
      status: 'proposed',
      context: 'Floods.',
      decision: 'Raise it.',
      consequences: 'Cost.',
    });
    await lookAt('full', routes, true);
    await lookAt('full', [
      '/search?q=dam',
      '/source/sources/Field%20Survey.pdf',
      '/context',
      '/web',
      '/edit/wiki/kestrel-dam.md',
      '/page/wiki/kestrel-dam.md',
    ]);
    await page.locator('.claim', { hasText: '74 metres high' }).click();
    await page.locator('.pdf-page mark').first().waitFor();
    await look('full evidence');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+k');
    await page.getByRole('option').first().waitFor();
    await look('full palette');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Page actions' }).click();
    await page.getByRole('button', { name: 'Status and details' }).click();
    await page.getByRole('dialog').waitFor();
    await look('full details');
    await page.keyboard.press('Escape');
    await visit(page, '/source/sources/annual-report.md');
    await page.getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('dialog').waitFor();
    await look('full removal');
    await page.keyboard.press('Escape');

    await lookAt('failing', ['/edit/none.md', '/page/none.md', '/source/sources/none.pdf', '/workflows/none']);
    renameSync(app.disk.root, `${app.disk.root}-moved`);
    await lookAt('failing', ['/page/wiki/orm-river.md', '/settings']);
    console.log(`${looked} screens, ${faults} faults. Pictures are in ${PICTURES}.`);
  } finally {
    await app.close();
  }
}
