import { readFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { drop } from '../support/browser';
import { makeDocx, makeEpub, makePptx, wordParagraph, zip } from '../support/make-files';
import { makePdf } from '../support/make-pdf';
import { article, startSite } from '../support/site';
import { type App, expect, test } from './fixtures';

const claimsOf = async (app: App) => (await app.call('list_claims')).claims.map(({ text }) => text).join(' ');

test('every format is read in the worker, previewed before money is spent, and shown at the cited place', async ({
  app,
}) => {
  const { page, desktop } = app;
  const tracker = await startSite({ '*': '' });
  const files = {
    'a.docx': makeDocx(wordParagraph('Alder Weir was built of timber.')),
    'b.pptx': makePptx([{ title: 'Birch Lock', points: ['Birch Lock lifts boats by 4 metres.'] }]),
    'Cedar.xlsx': write(
      utils.book_new(
        utils.aoa_to_sheet([
          ['Mill', 'Wheels'],
          ['Cedar Mill', 3],
        ]),
      ),
      { type: 'buffer', bookType: 'xlsx' },
    ),
    'd.epub': makeEpub('Damson Ford', ['<p>Damson Ford floods in spring.</p>']),
    'e.html': article(
      'Elder Quay',
      `<p>Elder Quay ships slate to the coast.</p><img src="${tracker.url}/a.png"><script src="${tracker.url}/a.js"></script><link rel="stylesheet" href="${tracker.url}/a.css">`,
    ),
    'f.zip': zip({
      'g.srt': '1\n00:00:01,000 --> 00:00:02,000\nGorse Pier is closed.\n',
      'h.yaml': 'hazel: 7',
      'i.pdf': await makePdf('Ivy Dock is dry.'),
    }),
    'j.csv': Buffer.from('Name;Preis\n\x93Caf\xe9 M\xfcller\x94;3,5 \x80\n', 'latin1'),
  };
  await app.openFolder();
  let modelCalls = 0;
  await app.context.route('https://models.example/**', (route) => (modelCalls++, route.abort()));
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: 'https://models.example/v1', model: 'hosted' });
  await drop(
    page,
    Object.entries(files).map(([name, data]) => desktop.write(name, data)),
  );

  const dialog = page.getByRole('dialog', { name: 'Compile 7 sources?' });
  await expect(dialog).toContainText('model calls');
  const expected = [
    'built of timber',
    'by 4 metres',
    'Mill: Cedar Mill; Wheels: 3',
    'floods in spring',
    'ships slate',
    /Gorse Pier.*hazel: 7.*Ivy Dock/s,
    '“Café Müller”; Preis: 3,5 €',
  ];
  for (const [at, name] of Object.keys(files).entries()) {
    await dialog.getByLabel('Preview').selectOption({ label: name });
    await expect(dialog.getByRole('region', { name: 'Extracted text' })).toContainText(expected[at]);
  }
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await app.call('settle');
  expect([modelCalls, await claimsOf(app)]).toEqual([0, '']);

  await app.call('set_model', { provider: 'none' });
  await page.goto(`${app.url}#/sources`);
  await page.getByRole('button', { name: 'Compile', exact: true }).click();
  await expect.poll(() => claimsOf(app)).toContain('Cedar Mill');
  const { claims } = await app.call('list_claims');
  for (const [words, place] of [
    ['Cedar Mill', 'row 2'],
    ['Birch Lock lifts', 'slide 1'],
    ['Gorse Pier', 'g.srt, 0:01'],
    ['ships slate', 'Elder Quay'],
  ]) {
    await page.goto(`${app.url}#/page/${claims.find(({ text }) => text.includes(words)).page}`);
    await page.locator('.claim', { hasText: words }).click();
    const evidence = page.getByRole('complementary', { name: 'Evidence' });
    await expect(evidence.locator('figcaption')).toContainText(place);
    await expect(evidence.locator('mark')).toContainText(words);
  }
  expect(tracker.requests).toEqual([]);
  tracker.close();
});

test('links are fetched where the site allows it, and the bookmarklet brings the rest', async ({ app }) => {
  const { page } = app;
  const mill = article('Tarn Mill', '<p>Tarn Mill ground oats until 1952.</p>');
  const open = await startSite({
    '/mill': mill,
    '/weir': article('Alder Weir', '<p>Alder Weir was built of timber.</p>'),
  });
  open.pages['/search'] = JSON.stringify({
    results: [{ title: 'Alder Weir', url: `${open.url}/weir`, content: 'A weir.' }],
  });
  const closed = await startSite(
    {
      '/': article(
        'Holt Bridge',
        '<link rel="stylesheet" href="a.css"><p>Holt Bridge was opened in 1904.</p><p class="x">It fell in 1905.</p>',
      ),
      '/a.css': { body: '.x { display: none }', headers: { 'content-type': 'text/css' } },
    },
    { cors: false },
  );
  const paper = await makePdf('# Gauge Design\n\nA gauge records the level of a river.');
  await app.context.route('https://arxiv.org/pdf/2101.00001', (route) =>
    route.fulfill({ body: paper, contentType: 'application/pdf', headers: { 'access-control-allow-origin': '*' } }),
  );
  await app.openFolder();
  await page.goto(`${app.url}#/sources`);
  await page.getByRole('button', { name: 'Add links' }).click();
  await page.getByLabel('Addresses or DOIs').fill(`${closed.url}\n${open.url}/mill\narXiv:2101.00001`);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  const report = page.getByRole('region', { name: 'Report' });
  await expect(report).toContainText('2 sources added, 1 not added');
  await expect(report.getByRole('alert')).toContainText('does not let other sites read it');
  await expect.poll(() => claimsOf(app)).toMatch(/(?=.*until 1952)(?=.*gauge records)/);

  await test.step('the bookmarklet', async () => {
    await report.getByRole('button', { name: 'Bookmarklet' }).click();
    await report.getByRole('button', { name: 'Dismiss' }).click();
    const code = (await page.getByRole('link', { name: 'Send to Ibid' }).getAttribute('href'))!;
    const reader = await app.context.newPage();
    await reader.goto(closed.url);
    const opened = app.context.waitForEvent('page');
    await reader.evaluate(decodeURIComponent(code.slice('javascript:'.length)));
    const second = await opened;
    await page.goto(`${app.url}#/sources`);
    const inbox = page.getByRole('region', { name: 'Shared with Ibid' });
    await expect(inbox).toContainText('Holt Bridge');
    await Promise.all([second.close(), reader.close()]);
    expect(await claimsOf(app)).not.toContain('1904');
    await inbox.getByRole('button', { name: 'Add', exact: true }).click();
    await expect.poll(() => claimsOf(app)).toContain('opened in 1904');
    expect(await claimsOf(app)).not.toContain('1905');
  });

  await test.step('a refresh with its diff', async () => {
    open.pages['/mill'] = mill.replace('1952', '1961');
    await page.goto(`${app.url}#/source/sources/Tarn%20Mill.html`);
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(page.getByRole('dialog')).toContainText(/1952.*1961/s);
    await page.getByRole('dialog').getByRole('button', { name: 'Compile' }).click();
    await expect.poll(() => claimsOf(app)).toContain('until 1961');
  });

  await test.step('web search', async () => {
    await page.goto(`${app.url}#/settings`);
    await page.getByLabel('Web search').selectOption('searxng');
    await page.getByLabel('SearXNG address').fill(open.url);
    await page.getByRole('button', { name: 'Apply' }).click();
    await expect(page.getByText('images and the web are saved')).toBeVisible();
    await page.goto(`${app.url}#/web`);
    await page.getByRole('searchbox', { name: 'Search the web' }).fill('weir');
    await page.keyboard.press('Enter');
    await page.getByRole('checkbox', { name: 'Alder Weir' }).check();
    await page.getByRole('button', { name: 'Add 1 result' }).click();
    await expect.poll(() => claimsOf(app)).toContain('built of timber');
  });
  open.close();
  closed.close();
});

test('a file from "Open with" waits in the inbox', async ({ app }) => {
  const { page } = app;
  // Only an installed app is launched with files, so the browser's queue is replaced.
  await page.addInitScript(() =>
    Object.defineProperty(window, 'launchQueue', {
      value: { setConsumer: (consume) => ((window as any).launch = consume) },
    }),
  );
  await page.reload();
  await page.evaluate(() =>
    (window as any).launch({ files: [{ name: 'mill.txt', getFile: async () => new Blob(['It ground oats.']) }] }),
  );
  await expect(page.getByText('One shared item is saved')).toBeVisible();
  await app.openFolder();
  await page.goto(`${app.url}#/sources`);
  await expect(page.getByRole('region', { name: 'Shared with Ibid' })).toContainText('mill.txt');
});

test.describe('as an installed app', () => {
  test.use({ offlineSupport: true });

  test('a share that is posted offline, before any folder is open, outlasts a restart and is then compiled', async ({
    app,
  }) => {
    const { share_target: target, file_handlers: handlers } = JSON.parse(
      readFileSync('dist/manifest.webmanifest', 'utf8'),
    );
    expect(handlers[0].accept['application/pdf']).toEqual(['.pdf']);
    const pdf = app.desktop.write('Tarn Mill.pdf', await makePdf('# Tarn Mill\n\nTarn Mill ground oats until 1952.'));
    await app.page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 90_000 });
    app.stopServer();
    await app.context.setOffline(true);

    const { title, text, url, files } = target.params;
    const form = `<form action="${target.action}" method="${target.method}" enctype="${target.enctype}">
      <input name="${title}" value="Holt Bridge"><input name="${text}" value="Holt Bridge was opened in 1904.">
      <input name="${url}" value="https://news.example/bridge"><input id="shared" type="file" name="${files[0].name}"><button>Share</button></form>`;
    await app.page.evaluate((html) => (document.body.innerHTML = html), form);
    await app.page.locator('#shared').setInputFiles(pdf);
    await app.page.getByRole('button', { name: 'Share' }).click();
    await expect(app.page.getByText('3 shared items are saved')).toBeVisible();

    await app.restart({ offline: true });
    await app.openFolder();
    await app.page.goto(`${app.url}#/sources`);
    const inbox = app.page.getByRole('region', { name: 'Shared with Ibid' });
    await expect(inbox.getByRole('listitem')).toHaveCount(3);
    await app.call('settle');
    expect((await app.call('status')).sources).toBe(0);

    await app.context.route('https://news.example/**', (route) => route.abort());
    await inbox.getByRole('button', { name: 'Add all' }).click();
    await expect.poll(() => claimsOf(app)).toMatch(/(?=.*until 1952)(?=.*opened in 1904)/);
    expect(readFileSync(app.disk.path('sources/Tarn Mill.pdf'))).toEqual(readFileSync(pdf));
    // The link could not be fetched, so it still waits.
    await expect(inbox.getByRole('listitem')).toHaveText([/news\.example/]);
  });
});
