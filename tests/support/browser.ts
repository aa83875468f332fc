/** Real Chromium, with a real directory on disk. Only the system's folder dialog is replaced. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** `CHROMIUM_PATH`, then PATH. Undefined leaves it to Playwright's own download. */
export function chromiumPath() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => NAMES.map((name) => join(directory, name)));
  return process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
}

/** A browser whose profile lets sites edit the files that they are given. */
export function launch(
  profile: string,
  { args = [], ...options }: Parameters<typeof chromium.launchPersistentContext>[1] = {},
) {
  const preferences = join(profile, 'Default', 'Preferences');
  if (!existsSync(preferences)) {
    mkdirSync(join(profile, 'Default'), { recursive: true });
    const allowed = { file_system_read_guard: 1, file_system_write_guard: 1 };
    writeFileSync(preferences, JSON.stringify({ profile: { default_content_setting_values: allowed } }));
  }
  const executablePath = chromiumPath();
  return chromium.launchPersistentContext(profile, {
    ...(executablePath ? { executablePath } : { channel: 'chromium' }),
    args: ['--disable-quic', ...args],
    viewport: { width: 1360, height: 860 },
    ...options,
  });
}

/** Drops files or directories from disk onto the page, as a person would from a file manager. */
export async function drop(page: Page, paths: string[]) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await devtools.detach();
}

/** Makes the folder picker return `directory`, whose handle comes from dropping it. */
export async function answerPickerWith(page: Page, directory: string) {
  await page.evaluate(`{
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const picked = new Promise((resolve) => {
      for (const type of ['dragenter', 'dragover', 'drop']) {
        addEventListener(type, (event) => {
          event.preventDefault();
          event.stopImmediatePropagation();
          if (type !== 'drop') return;
          resolve(event.dataTransfer.items[0].getAsFileSystemHandle());
          listening.abort();
        }, options);
      }
    });
    void (window.showDirectoryPicker = () => picked);
  }`);
  await drop(page, [directory]);
  await page.evaluate('showDirectoryPicker().then(() => {})');
}

export async function openFolder(page: Page, directory: string) {
  const button = page.getByRole('button', { name: 'Open a folder' });
  await button.waitFor();
  await answerPickerWith(page, directory);
  await button.click();
  await page.locator('.workspace').waitFor();
}

/** `ibid.call`, with a failure's `code` carried out of the page. */
export async function call(page: Page, name: string, args: unknown = {}): Promise<any> {
  const { value, failure } = await page.evaluate(
    ([operation, given]) =>
      (window as any).ibid.call(operation, given).then(
        (result) => ({ value: result }),
        ({ code, message }) => ({ failure: { code, message } }),
      ),
    [name, args],
  );
  if (failure) throw Object.assign(new Error(failure.message), { code: failure.code });
  return value;
}
