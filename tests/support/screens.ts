import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

/** The routes that the navigation links to. */
export async function linkedRoutes(page: Page) {
  const links = page.locator('.navigation > ul a');
  await links.first().waitFor({ state: 'attached' });
  return links.evaluateAll((all) => all.map((link) => link.getAttribute('href')!.replace(/^.*#/, '')));
}

/** Goes to a route, and waits for its screen and for the engine to answer what that asked. */
export async function visit(page: Page, route: string) {
  await page.evaluate((hash) => (location.hash = hash), route);
  await page.locator(`main[data-route="${route.split('?')[0]}"] > .screen`).waitFor();
  await page.evaluate(`ibid.call('status').then(() => ibid.call('status'))`);
}

/** axe's serious and critical violations, one line for each element. */
export async function seriousViolations(page: Page, only?: string[]) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (only ? axe.withRules(only) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

export const overflowsSideways = (page: Page) =>
  page.evaluate(() =>
    [document.documentElement, document.querySelector('main')!].some((box) => box.scrollWidth > box.clientWidth),
  );
