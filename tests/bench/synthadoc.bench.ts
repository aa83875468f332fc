/** Synthadoc on the same sources and the same clock. Set SYNTHADOC to its command. */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskAt } from '../support/disk';
import { startClockedModel } from './clocked-model';
import { articles, PAPER, SINGLES, timed } from './corpus';

const PORT = 7000 + (process.pid % 1000);
const api = (path: string, body?: object) =>
  fetch(
    `http://127.0.0.1:${PORT}${path}`,
    body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
  ).then((response) => response.json());

async function ingest(command: string, files: [string, string | Buffer][]) {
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
      for (const [name, content] of files)
        await api('/jobs/ingest', { source: disk.write(`raw_sources/${name}`, content) });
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
  const digests = articles(data, 20).map((text, n): [string, string] => [`source-${n}.md`, text]);
  const parts = process.env.PARTS?.split(',') ?? ['singles', 'batch'];
  const results = {};
  if (parts.includes('singles')) {
    for (const n of SINGLES) results[`digest ${n}`] = await ingest(command, [digests[n]]);
    results['the paper'] = await ingest(command, [['paper.pdf', readFileSync(join(data, PAPER))]]);
  }
  if (parts.includes('batch')) results['20 digests'] = await ingest(command, digests);
  console.table(results);
}
