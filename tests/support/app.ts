import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page } from '@playwright/test';
import { call, launch, openFolder } from './browser';
import { type Disk, diskAt } from './disk';
import { serveApp } from './serve';

export interface App {
  url: string;
  context: BrowserContext;
  page: Page;
  /** The wiki's folder. */
  disk: Disk;
  /** Another directory, for files to drop. */
  desktop: Disk;
  call(name: string, args?: unknown): Promise<any>;
  openFolder(): Promise<void>;
  /** Closes the browser and starts it again; with `wipe`, with all of its storage gone. */
  restart(options?: { wipe?: boolean; offline?: boolean }): Promise<void>;
  /** Ends every process of the browser at once, as a crash would. */
  kill(): void;
  stopServer(): void;
  close(): Promise<void>;
}

/** The built app in a new browser profile, at its start screen, with an empty folder ready to open. */
export async function startApp({ chromiumArgs = [] as string[], offlineSupport = false, dist = 'dist' } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'ibid-'));
  const server = await serveApp(dist);
  const profile = join(root, 'profile');
  const start = async (offline = false) => {
    app.context = await launch(profile, {
      args: chromiumArgs,
      offline,
      serviceWorkers: offlineSupport ? 'allow' : 'block',
    });
    app.context.setDefaultTimeout(60_000);
    const devtools = await app.context.browser()!.newBrowserCDPSession();
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    // Playwright makes the browser the leader of a process group.
    app.kill = () => process.kill(-processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL');
    app.page = app.context.pages()[0];
    await app.page.goto(server.url);
  };
  const app = {
    url: server.url,
    disk: diskAt(mkdtempSync(join(root, 'wiki-'))),
    desktop: diskAt(mkdtempSync(join(root, 'desktop-'))),
    call: (name, args) => call(app.page, name, args),
    openFolder: () => openFolder(app.page, app.disk.root),
    async restart({ wipe = false, offline = false } = {}) {
      // A browser that was killed has closed already.
      await app.context.close().catch(() => undefined);
      if (wipe) rmSync(profile, { recursive: true, maxRetries: 5 });
      await start(offline);
    },
    stopServer: server.close,
    async close() {
      await app.context.close();
      server.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  } as App;
  await start();
  return app;
}
