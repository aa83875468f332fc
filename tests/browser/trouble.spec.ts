/** Each way that storage fails gives one notice with a remedy, after which nothing is missing. */
import { renameSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { answerPickerWith, call, drop } from '../support/browser';
import { gazetteer, GUIDE, REPORT, SURVEY } from '../support/documents';
import { inventedCitations } from '../support/invariants';
import type { StandInModel } from '../support/stand-in-model';
import { type App, expect, test } from './fixtures';

const noticeOn = (page: Page) => page.locator('.trouble');
const engineOf = (page: Page) => page.workers().find((worker) => /\/engine-/.test(worker.url()))!;
const states = async (page: Page) => (await call(page, 'list_sources')).sources.map(({ state }) => state);

async function remedy(page: Page, message: RegExp, button: string, putRight?: () => unknown) {
  await expect(noticeOn(page)).toContainText(message);
  await putRight?.();
  await noticeOn(page).getByRole('button', { name: button }).click();
}

async function editNote({ page, disk, openFolder }: App) {
  disk.write('Note.md', 'First.\n');
  await openFolder();
  await page.evaluate(() => (location.hash = '/edit/Note.md'));
  await expect(page.getByRole('textbox', { name: 'Page text' })).toBeFocused();
}

/** Starts a compile that meets `mishap` between its last reply and its commit. */
function compileInto(app: App, model: StandInModel, mishap: () => unknown) {
  let happened;
  model.behave = async ({ stage }) => {
    if (stage === 'judge') await (happened ??= Promise.resolve(mishap()));
    return undefined;
  };
  return app.call('add_source', { title: 'Field Survey', text: SURVEY });
}

function expectNoPromptTwice({ asked }: StandInModel) {
  expect(new Set(asked.map(({ user }) => user)).size).toBe(asked.length);
}

/** Holds each write of the engine's to a matching file until `release()` is called there, or fails it as a full disk does. */
function obstructWrites(page: Page, name: RegExp, how: 'hold' | 'fail') {
  return engineOf(page).evaluate(`{
    const { createWritable } = FileSystemFileHandle.prototype;
    const released = new Promise((resolve) => (self.release = () => resolve(void (FileSystemFileHandle.prototype.createWritable = createWritable))));
    void (FileSystemFileHandle.prototype.createWritable = async function () {
      const stream = await createWritable.call(this);
      if (!${name}.test(this.name)) return stream;
      self.isObstructed = true;
      if (${how === 'hold'}) await released;
      else stream.write = () => Promise.reject(new DOMException('No space', 'QuotaExceededError'));
      return stream;
    });
  }`);
}

/** Reads or overwrites the files of SQLite's pool, from a page that runs no engine. */
const CACHE_FILES = `navigator.storage.getDirectory()
  .then((root) => root.getDirectoryHandle('.ibid-cache'))
  .then((cache) => cache.getDirectoryHandle('.opaque'))
  .then((pool) => Array.fromAsync(pool.values()))`;

test('a permission withdrawn in mid-job or while idle is asked for again, and no work is lost', async ({
  app,
  model,
}) => {
  const { page, disk } = app;
  const settings = await app.context.newPage();
  await settings.goto('chrome://settings/content/filesystem');
  await page.bringToFront();
  // What "Remove access" does there. A new handle grants it again, as a person would in the browser's prompt.
  const withdraw = async () => {
    await settings.evaluate(`chrome.send('revokeFileSystemGrants', ['${new URL(app.url).origin}'])`);
    await page.waitForFunction(`showDirectoryPicker().then((h) => h.queryPermission()).then((s) => s !== 'granted')`);
  };
  const allow = () => answerPickerWith(page, disk.root);
  await editNote(app);
  await expect(compileInto(app, model, withdraw)).rejects.toMatchObject({ code: 'permission_denied' });
  await page.keyboard.type('Typed. ');
  await drop(page, [app.desktop.write('Report.md', REPORT)]);
  await expect(page.locator('.toolbar').getByRole('status')).toHaveText('Not saved');
  await remedy(page, /no longer lets Ibid use the folder/, 'Allow it', allow);
  await expect.poll(() => disk.read('Note.md')).toBe('Typed. First.\n');
  await expect.poll(() => states(page)).toEqual(['compiled', 'compiled']);
  expectNoPromptTwice(model);

  await app.call('settle');
  await withdraw();
  await page.evaluate(`dispatchEvent(new Event('focus'))`);
  await remedy(page, /no longer lets Ibid/, 'Allow it', allow);
  await expect(noticeOn(page)).toBeHidden();
  expect(await states(page)).toEqual(['compiled', 'compiled']);
});

test('a folder moved in mid-job is found again, with its job, its replies and its draft', async ({ app, model }) => {
  const { page, disk } = app;
  const moved = `${disk.root}-moved`;
  await editNote(app);
  await expect(compileInto(app, model, () => renameSync(disk.root, moved))).rejects.toMatchObject({
    code: 'folder_missing',
  });
  await page.keyboard.type('Typed. ');
  expect((await app.call('status')).pages).toBe(1);
  await remedy(page, /was moved or deleted/, 'Find it', () => answerPickerWith(page, app.desktop.root));
  await expect(page.getByText("is not that wiki's folder")).toBeVisible();
  await remedy(page, /was moved or deleted/, 'Find it', () => answerPickerWith(page, moved));
  await expect(page.locator('.toolbar').getByRole('status')).toHaveText('Saved');
  await app.call('settle');
  expect(await app.call('read_markdown', { path: 'Note.md' })).toEqual({ text: 'Typed. First.\n' });
  expect(await states(page)).toEqual(['compiled']);
  expectNoPromptTwice(model);
  expect([disk.has(''), app.desktop.files()]).toEqual([false, []]);
});

test('a disk that fills in mid-commit leaves no half file, and dropped files wait for room', async ({ app }) => {
  const { page, disk } = app;
  await editNote(app);
  await obstructWrites(page, /^kestrel-dam/, 'fail');
  await expect(app.call('add_source', { title: 'Survey', text: SURVEY })).rejects.toMatchObject({ code: 'disk_full' });
  expect(disk.files().filter((path) => !disk.read(path))).toEqual([]);
  await page.keyboard.type('Typed. ');
  await drop(page, [app.desktop.write('Report.md', REPORT), app.desktop.write('Guide.md', GUIDE)]);
  await expect(page.locator('.toolbar').getByRole('status')).toHaveText('Not saved');
  await remedy(page, /no room left to save/, 'Try again', () => engineOf(page).evaluate('release()'));
  await expect.poll(() => states(page)).toEqual(['compiled', 'compiled', 'compiled']);
  await expect.poll(() => disk.read('Note.md')).toBe('Typed. First.\n');
  expect(inventedCitations(disk)).toEqual([]);
});

for (const place of ['a folder', 'the browser']) {
  test(`a wiki in ${place} goes on once the browser's quota has room again`, async ({ app }) => {
    const { page } = app;
    if (place === 'a folder') await app.openFolder();
    else await page.getByRole('button', { name: 'Keep a wiki in this browser' }).click();
    await page.locator('.workspace').waitFor();
    await app.call('add_source', { title: 'Survey', text: SURVEY });
    const devtools = await app.context.newCDPSession(page);
    const setQuota = (quotaSize?: number) =>
      devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(app.url).origin, quotaSize });
    await page.getByRole('link', { name: 'All changes' }).waitFor();
    await setQuota(1);
    // The database has set some room aside, which several sources use up.
    await drop(
      page,
      [0, 1, 2].map((n) => app.desktop.write(`${n}.md`, gazetteer(8, n * 8))),
    );
    await remedy(page, /no room left/, 'Try again', setQuota);
    await expect.poll(() => states(page)).toEqual(Array(4).fill('compiled'));
    await app.call('settle');
    const claims = await app.call('list_claims');
    await page.reload();
    await app.call('settle');
    expect(await app.call('list_claims')).toEqual(claims);
  });
}

test('an index damaged at its start is rebuilt at once, and one damaged further in at a click', async ({ app }) => {
  const { page } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  const before = await app.call('list_claims');
  const damagePages = async (holding: string) => {
    await page.getByRole('button', { name: /switch wiki/ }).click();
    await page.getByRole('button', { name: /Close/ }).click();
    const recent = page.locator('.recent').getByRole('button', { name: /^wiki-/ });
    await recent.waitFor();
    // The files can be written once the worker has ended.
    await expect(() =>
      page.evaluate(`${CACHE_FILES}.then(async (handles) => {
        for (const handle of handles) {
          const bytes = new Uint8Array(await (await handle.getFile()).arrayBuffer());
          for (let at = 4096; at < bytes.length; at += 4096) {
            const block = bytes.subarray(at, at + 4096);
            if (new TextDecoder().decode(block).includes('${holding}')) bytes.fill(7, at - 4096 * (at > 4096), at + 4096);
          }
          const stream = await handle.createWritable();
          await stream.write(bytes);
          await stream.close();
        }
      })`),
    ).toPass();
    await recent.click();
  };
  await damagePages('SQLite format 3');
  await expect(page.getByText('index was damaged')).toBeVisible();
  await app.call('settle');
  expect(await app.call('list_claims')).toEqual(before);

  await damagePages('74 metres');
  await remedy(page, /index of the wiki is damaged/, 'Rebuild the index');
  await expect(page.getByRole('navigation').getByRole('link', { name: 'Kestrel Dam' })).toBeVisible();
  await app.call('settle');
  expect(await app.call('list_claims')).toEqual(before);
  await expect(noticeOn(page)).toBeHidden();
});

test('a wiki that is taken off the list leaves none of its text in the browser', async ({ app }) => {
  const { page } = app;
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  await page.getByRole('button', { name: /switch wiki/ }).click();
  await page.getByRole('button', { name: /Close/ }).click();
  const cached = () =>
    page.evaluate<string>(
      `${CACHE_FILES}.then((handles) => Promise.all(handles.map(async (each) => (await each.getFile()).text()))).then(String)`,
    );
  await page.locator('.recent').waitFor();
  expect((await cached()).includes('74 metres')).toBe(true);
  await page.getByRole('button', { name: 'Take off this list' }).click();
  await expect(page.locator('.recent')).toBeHidden();
  expect((await cached()).includes('74 metres')).toBe(false);
});

test('a tab taken over in mid-commit finishes it, saves what was typed, and hands on what was dropped', async ({
  app,
}) => {
  const { page, disk } = app;
  await editNote(app);
  await obstructWrites(page, /^kestrel-dam/, 'hold');
  app.call('add_source', { title: 'Survey', text: SURVEY }).catch(() => undefined);
  await expect.poll(() => engineOf(page).evaluate('self.isObstructed')).toBe(true);
  await page.keyboard.type('Typed. ');
  await drop(page, [app.desktop.write('Report.md', REPORT), app.desktop.write('Guide.md', GUIDE)]);
  await page.getByRole('region', { name: 'Adding' }).waitFor();

  const second = await app.context.newPage();
  await second.goto(`${app.url}#/sources`);
  await second.getByRole('button', { name: 'Take over in this tab' }).click();
  await expect(second.getByRole('button', { name: 'Waiting for the other tab' })).toBeVisible();
  await page.getByText('that Ibid had not added yet').waitFor();
  await engineOf(page).evaluate('release()');
  await expect(page.getByRole('heading', { name: 'Ibid is open in another tab' })).toBeVisible();
  expect(disk.read('Note.md')).toBe('Typed. First.\n');
  await second.getByRole('button', { name: 'Add all' }).click();
  await expect.poll(() => states(second)).toEqual(['compiled', 'compiled', 'compiled']);
  expect(inventedCitations(disk)).toEqual([]);
});

test('of tabs that open or take over at the same moment, one works and the others wait', async ({ app }) => {
  await app.openFolder();
  const pages = [app.page, await app.context.newPage(), await app.context.newPage()];
  const takeOver = (page: Page) => page.getByRole('button', { name: 'Take over in this tab' });
  const shown = (page: Page) =>
    page
      .locator('.workspace')
      .count()
      .then(async (open) => (open ? 'open' : (await takeOver(page).count()) ? 'waiting' : ''));
  await Promise.all(pages.map((page) => page.goto(app.url)));
  for (const round of [1, 2, 3]) {
    let seen: string[] = [];
    await expect
      .poll(async () => (seen = await Promise.all(pages.map(shown))).toSorted())
      .toEqual(['open', 'waiting', 'waiting']);
    const owner = pages[seen.indexOf('open')];
    await call(owner, 'create_page', { title: `Round ${round}` });
    expect((await call(owner, 'status')).pages).toBe(round);
    if (round === 3) break;
    await Promise.all(pages.filter((page) => page !== owner).map((page) => takeOver(page).dispatchEvent('click')));
    await takeOver(owner).waitFor();
  }
});
