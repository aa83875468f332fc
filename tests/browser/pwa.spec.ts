import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { startApp } from '../support/app';
import { diskAt } from '../support/disk';
import { SURVEY } from '../support/documents';
import { startStandInModel } from '../support/stand-in-model';
import { expect, test } from './fixtures';

test('the first screen loads under 150 kB of gzipped JavaScript', async ({ app }) => {
  await expect(app.page.getByRole('button', { name: 'Try a sample' })).toBeVisible();
  await app.page.waitForLoadState('networkidle');
  const loaded = await app.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const scripts = [...new Set(loaded)]
    .filter((url) => /\.m?js$/.test(url))
    .map((url) => readFileSync(url.replace(app.url, 'dist/')));
  const bytes = scripts.reduce((total, script) => total + gzipSync(script).length, 0);
  expect(app.page.workers()).toEqual([]);
  console.log(`First screen: ${Math.round(bytes / 1000)} kB of gzipped JavaScript`);
  expect(bytes).toBeGreaterThan(5000);
  expect(bytes).toBeLessThan(150_000);
});

test('the app is installable, and an update waits for a running job', async () => {
  const dist = diskAt(mkdtempSync(join(tmpdir(), 'ibid-dist-')));
  cpSync('dist', dist.root, { recursive: true });
  const [app, model] = [await startApp({ dist: dist.root, offlineSupport: true }), await startStandInModel()];
  const { page } = app;
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 90_000 });
  const devtools = await app.context.newCDPSession(page);
  expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);

  let finish;
  const held = new Promise((resolve) => (finish = resolve));
  model.behave = () => held.then(() => undefined);
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  await app.openFolder();
  const compiled = app.call('add_source', { title: 'Field Survey', text: SURVEY });
  await page.getByRole('button', { name: 'Cancel' }).waitFor();

  dist.edit('service-worker.js', (script) => `${script}\n// A later version.`);
  await page.evaluate('navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})');
  await expect.poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)).toBe(true);
  const update = page.getByRole('button', { name: 'Update' });
  await expect(update).toBeHidden();
  const second = await app.context.newPage();
  await second.goto(app.url);
  await second.getByRole('button', { name: 'Update' }).click();
  await expect(second.getByRole('alert')).toContainText('at work in another tab');
  await second.close();
  finish();
  await compiled;

  await page.evaluate(() => (location.hash = '/edit/wiki/kestrel-dam.md'));
  await page.getByRole('textbox', { name: 'Page text' }).pressSequentially('Typed. ');
  await Promise.all([page.waitForEvent('load'), update.click()]);
  expect(app.disk.read('wiki/kestrel-dam.md')).toContain('Typed. ');
  expect((await app.call('status')).sources).toBe(1);
  await app.close();
  model.close();
  rmSync(dist.root, { recursive: true });
});
