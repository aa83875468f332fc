/** What a person does in the interface. Each ends when the engine has answered all that it asked, and a frame is drawn. */
import type { Page } from '@playwright/test';
import type { App } from '../support/app';
import { drop } from '../support/browser';
import { gazetteer, nameOf } from '../support/documents';
import { linkedRoutes } from '../support/screens';
import { QUERY } from './calls';
import { pagePath, sourcePath } from './wiki-on-disk';

export interface Action {
  label: string;
  /** The route that it starts from, untimed. */
  from: string;
  prepare?: (app: App) => Promise<unknown>;
  act: (app: App) => Promise<unknown>;
  /** Whether what it shows is the whole wiki. */
  isWhole?: boolean;
}

/** Counts the calls that the page's workers have yet to answer. */
export const COUNT_CALLS = `{
  const post = Worker.prototype.postMessage;
  window.unanswered = new Set();
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.[0] === 'call') {
      this.addEventListener('message', (this.onAnswer ??= ({ data }) => unanswered.delete(data.id)));
      unanswered.add(message.id);
    }
    return post.call(this, message, ...rest);
  };
}`;

/** Longer than the pause after which views follow a change. */
const QUIET_MS = 120;

/** Waits until the engine has been left alone for a while. Returns how long ago that began. */
export function untilQuiet(page: Page): Promise<number> {
  return page.evaluate(`(async () => {
    let since;
    while (!since || performance.now() - since < ${QUIET_MS}) {
      await new Promise(requestAnimationFrame);
      since = unanswered.size > 0 ? undefined : (since ?? performance.now());
    }
    return performance.now() - since;
  })()`);
}

/** Playwright's own waits back off to half a second, which would be timed too. */
async function shown(page: Page, selector: string, text = '') {
  const isShown = ([wanted, words]) =>
    [...document.querySelectorAll(wanted)].some((at) => at.textContent.includes(words));
  await page.waitForFunction(isShown, [selector, text]);
}

export async function go(page: Page, route: string) {
  await page.evaluate((hash) => void (location.hash = hash), route);
  await shown(page, `main[data-route="${route.split('?')[0]}"] > .screen`);
}

const press = (page: Page, name: string) => page.getByRole('button', { name }).first().dispatchEvent('click');
const RESTING = `/page/${pagePath(70)}`;
const WHOLE_WIKI = /^\/($|graph|timeline|review|sources|export|knowledge|history\/costs|ask|search$)/;
const CONTENT = { '/graph': '[data-drawn]', '/': '.cards' };

function screen(route: string, content = CONTENT[route] ?? 'main', label = route): Action {
  const act = ({ page }: App) => go(page, route).then(() => shown(page, content));
  return { label: `screen ${label}`, from: RESTING, act, isWhole: WHOLE_WIKI.test(route) };
}

export const ACTIONS: Action[] = [
  screen(`/page/${pagePath(57)}`, '.claim', 'page'),
  screen(`/search?q=${encodeURIComponent(QUERY)}`, 'main mark', 'search results'),
  screen(`/source/${sourcePath(57)}`, 'main', 'source'),
  screen(`/edit/${pagePath(58)}`, '.cm-line', 'editor'),
  screen('/context'),
  screen('/web'),
  {
    label: 'click a sentence for its evidence',
    from: RESTING,
    act: ({ page }) => page.dispatchEvent('.claim', 'click').then(() => shown(page, '.evidence mark')),
  },
  {
    label: 'type in the search box',
    from: '/search',
    prepare: ({ page }) => page.getByRole('searchbox').focus(),
    act: ({ page }) => page.keyboard.insertText('blood pressu').then(() => shown(page, 'main mark')),
  },
  {
    label: 'type in the palette',
    from: RESTING,
    prepare: ({ page }) => page.keyboard.press('Control+k').then(() => shown(page, '[role=option]')),
    act: ({ page }) => page.keyboard.insertText(nameOf(61)).then(() => shown(page, '[role=option]', `${nameOf(61)}:`)),
  },
  {
    label: 'ask a question',
    from: '/ask',
    prepare: ({ page }) => page.getByRole('textbox', { name: 'Question' }).fill('What causes inflammation?'),
    act: ({ page }) => page.keyboard.press('Enter').then(() => shown(page, '.answer')),
  },
  {
    label: 'type in the editor, until it is saved',
    from: `/edit/${pagePath(62)}`,
    prepare: ({ page }) => page.locator('.cm-content').press('Control+End'),
    async act({ page }) {
      await page.keyboard.insertText('\nA remark.');
      await page.waitForFunction(() => document.querySelector('.toolbar [role=status]')?.textContent !== 'Saved');
      await shown(page, '.toolbar [role=status]', 'Saved');
    },
  },
  {
    label: 'make a new page',
    from: RESTING,
    prepare: ({ page }) => press(page, 'New page').then(() => page.getByLabel('Title').fill('My walk')),
    act: ({ page }) => page.keyboard.press('Enter').then(() => shown(page, '.cm-line')),
  },
  {
    label: 'rename a page',
    from: `/page/${pagePath(64)}`,
    async prepare({ page }) {
      await page.getByRole('button', { name: 'Page actions' }).click();
      await page.getByRole('button', { name: 'Rename' }).click();
      await page.getByLabel('Title').fill('A new name');
    },
    act: ({ page }) => page.keyboard.press('Enter').then(() => shown(page, 'main[data-route$="a-new-name.md"] .claim')),
  },
  {
    label: 'delete a page',
    from: `/page/${pagePath(65)}`,
    prepare: ({ page }) => page.getByRole('button', { name: 'Page actions' }).click(),
    act: ({ page }) => press(page, 'Delete').then(() => shown(page, '.toast', 'Deleted')),
    // It ends on the home screen.
    isWhole: true,
  },
  {
    label: 'pick a side in the inbox',
    from: '/review',
    prepare: ({ page }) => shown(page, '.side'),
    act: ({ page }) => page.dispatchEvent('.side button', 'click'),
    isWhole: true,
  },
  {
    label: 'drop a document, until it is compiled',
    from: RESTING,
    async act({ page, desktop, disk }) {
      await drop(page, [desktop.write('Lighthouses.md', gazetteer(3, 61_000))]);
      while (!disk.has(`wiki/${nameOf(61_000).toLowerCase()}-light.md`)) await page.waitForTimeout(10);
    },
  },
];

/** The screens that the navigation links to, and the tabs of each, so that a new one is timed unasked. */
export async function* linkedScreens(page: Page): AsyncGenerator<Action> {
  for (const route of await linkedRoutes(page)) {
    yield screen(route);
    // ONLY may have left that row out.
    await go(page, route);
    await untilQuiet(page);
    const tabs = await page
      .locator(`main a[href^="#${route}/"]`)
      .evaluateAll((links) => links.map((link) => link.getAttribute('href')!.slice(1)));
    for (const tab of new Set(tabs)) yield screen(tab);
  }
}
