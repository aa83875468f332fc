/** Synthadoc on the same sources and the same clock. Set SYNTHADOC to its command. */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskAt } from '../support/disk';
import { startClockedModel } from './clocked-model';
import { articles, timed } from './corpus';

const PORT = 7391;
const api = (path: string, body?: object) =>
  fetch(
    `http://127.0.0.1:${PORT}${path}`,
    body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
  ).then((response) => response.json());

async function ingest(command: string, texts: string[]) {
  const home = mkdtempSync(join(tmpdir(), 'ibid-peer-'));
  const env = { ...process.env, HOME: home, OPENAI_API_KEY: 'unused' };
  const model = await startClockedModel();
  execFileSync(command, ['install', 'peer', '--target', home, '--port', String(PORT)], { env });
  const disk = diskAt(join(home, 'peer'));
  disk.edit('.synthadoc/config.toml', (toml) =>
    toml.replace(
      /^default\s*=.*$/m,
      `default = { provider = "openai", model = "gpt-4o-mini", base_url = "${model.url}" }`,
    ),
  );
  const server = spawn(command, ['serve', '-w', 'peer'], { env, stdio: 'ignore' });
  try {
    for (let tries = 0; tries < 120 && !(await api('/jobs').catch(() => undefined)); tries++) await sleep(1000);
    model.takeUsage();
    let jobs: { status: string }[] = [];
    const ms = await timed(async () => {
      for (const [n, text] of texts.entries())
        await api('/jobs/ingest', { source: disk.write(`raw_sources/source-${n}.md`, text) });
      do await sleep(500);
      while ((jobs = await api('/jobs')).some(({ status }) => /pending|progress|running/.test(status)));
    });
    return { ms, ...model.takeUsage(), completed: jobs.filter(({ status }) => status === 'completed').length };
  } finally {
    server.kill();
    model.close();
    await sleep(3000);
    rmSync(home, { recursive: true, force: true });
  }
}

export async function evaluate(data: string) {
  const command = process.env.SYNTHADOC;
  if (!command) return console.log('Not run: SYNTHADOC is not set.');
  const texts = articles(data, 20);
  console.table({ '30,000 characters': await ingest(command, texts.slice(0, 1)) });
  console.table({ '20 sources': await ingest(command, texts) });
}
