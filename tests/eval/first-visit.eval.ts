// A first visit over a slow link, with and without the service worker's download beside it.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launch } from '../support/browser';

const BYTES_A_SECOND = 4e6 / 8;
const LATENCY_MS = 40;
const PACKET = 16_000;
const READING_MS = 3000;
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** All responses share one link, packet by packet. They are gzipped and cacheable, as on GitHub Pages. */
async function serveSlowly() {
  const link = { url: '', sent: 0, freeAt: 0, close: () => (server.closeAllConnections(), server.close()) };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url!.split('?')[0]).replace(/\/$/, '/index.html');
    const body = gzipSync(readFileSync(join('dist', path)));
    await sleep(LATENCY_MS);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip', 'cache-control': 'max-age=600' });
    for (let at = 0; at < body.length; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      link.freeAt = Math.max(link.freeAt, performance.now()) + (1000 * packet.length) / BYTES_A_SECOND;
      await sleep(link.freeAt - performance.now());
      response.write(packet);
      link.sent += packet.length;
    }
    response.end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  link.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return link;
}

export async function evaluate() {
  for (const serviceWorkers of ['block', 'allow'] as const) {
    const [link, profile] = [await serveSlowly(), mkdtempSync(join(tmpdir(), 'ibid-'))];
    const context = await launch(profile, { serviceWorkers });
    const [page] = context.pages();
    page.setDefaultTimeout(180_000);
    const seconds = (since: number) => `${((performance.now() - since) / 1000).toFixed(1)} s`;
    const opened = performance.now();
    await page.goto(link.url);
    const sample = page.getByRole('button', { name: 'Try a sample' });
    await sample.waitFor();
    const facts = [`first screen ${seconds(opened)}`];
    await sleep(READING_MS);
    const [clicked, before] = [performance.now(), link.sent];
    await sample.click();
    await page.locator('.claim').first().waitFor();
    facts.push(`from the click to a cited page ${seconds(clicked)} and ${((link.sent - before) / 1e6).toFixed(1)} MB`);
    if (serviceWorkers === 'allow') {
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      facts.push(`ready for offline use after ${seconds(opened)} and ${(link.sent / 1e6).toFixed(1)} MB`);
    }
    console.log(`${serviceWorkers === 'allow' ? 'With' : 'Without'} the service worker: ${facts.join('; ')}`);
    await context.close();
    link.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}
