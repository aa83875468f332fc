// The main job in Firefox, over WebDriver BiDi, with the wiki kept in the browser. FIREFOX_PATH names the program.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { serveApp } from '../support/serve';

const server = await serveApp();
const browser = await launch({
  browser: 'firefox',
  executablePath: process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr',
});
const page = await browser.newPage();
const errors: unknown[] = [];
page.on('pageerror', (error) => errors.push(error));
page.setDefaultTimeout(90_000);

const call = (name: string, args = {}): Promise<any> => page.evaluate(`ibid.call('${name}', ${JSON.stringify(args)})`);
const find = (selector: string, text = '') =>
  page.waitForFunction(
    (css, words) => [...document.querySelectorAll(css)].find(({ textContent }) => textContent!.includes(words)),
    {},
    selector,
    text,
  );
const click = async (selector: string, text = '') => ((await find(selector, text)) as any).click();

async function step(name: string, work: () => Promise<unknown>) {
  await work();
  console.log(`ok: ${name}`);
}

try {
  console.log(await browser.version());
  await page.setViewport({ width: 1360, height: 860 });
  await step('start a wiki in the browser', async () => {
    await page.goto(server.url);
    await find('.note', 'This browser cannot open folders');
    await click('button', 'Keep a wiki in this browser');
    await find('.first-steps');
  });
  await step('compile a PDF, Markdown and text', async () => {
    const files = ['Field Survey.pdf', 'annual-report.md', 'valley-guide.txt'].map((name) =>
      resolve('public/sample', name),
    );
    await (await page.$('input[type=file][multiple]:not([webkitdirectory])'))!.uploadFile(...files);
    await find('.page-list a', 'Kestrel Dam');
    await call('settle');
    const { sources, disputes } = await call('status');
    assert.deepEqual({ sources, disputes }, { sources: 3, disputes: 1 });
  });
  await step('open a claim in its PDF', async () => {
    await click('.page-list a', 'Kestrel Dam');
    await click('.cite[aria-label="Citation 3"]');
    await find('.pdf-page mark');
  });
  await step('edit the page', async () => {
    await click('a[aria-label="Edit"]');
    await find('.cm-content');
    await page.keyboard.type('Typed in Firefox. ');
    await click('button', 'Done');
    await find('.prose', 'Typed in Firefox.');
  });
  await step('ask a question and follow its citation', async () => {
    await page.evaluate(`location.hash = '/ask?q=How many metres high does Kestrel Dam stand'`);
    await click('.question button');
    await find('.answer', '74 metres');
    await click('.answer .cite');
    await find('.pdf-page mark');
  });
  await step('reload, and find every claim again', async () => {
    const claims = await call('list_claims');
    await page.reload();
    await find('.page-list a', 'Kestrel Dam');
    assert.deepEqual(await call('list_claims'), claims);
  });
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
  server.close();
}
