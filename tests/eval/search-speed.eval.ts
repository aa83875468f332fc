/**
 * Search latency, first open, reload and outside edits. Pages of 2 kB are made from SciFact's abstracts, and the
 * queries are its test queries. PAGES=2000,10000 picks sizes; HYBRID=none skips embedding. SYNTHADOC_PYTHON names a
 * Python that has synthadoc, onnxruntime and tokenizers installed, to time it on the same pages. DISTINCT=100
 * repeats that many pages, so that embedding takes a twentieth of the time and as many vectors are scanned.
 */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type App, startApp } from '../support/app';
import { callEach, embedAll, modelFile, readSet } from '../support/retrieval-sets';

const PAGE_BYTES = 2000;
const COMPARED_SIZE = 2000;
const MODEL = 'https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main';

const quantile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
const spread = (times: number[]) =>
  `p50 ${quantile(times, 0.5).toFixed(1)} ms, p95 ${quantile(times, 0.95).toFixed(1)} ms`;
const secondsSince = (start: number) => `${((performance.now() - start) / 1000).toFixed(2)} s`;

/** Each page is one abstract, filled up with the start of another, and links to two more pages. */
function writePages({ disk }: App, documents: { title: string; text: string }[], count: number) {
  for (let page = 0; page < count; page++) {
    const n = page % Number(process.env.DISTINCT ?? count);
    const own = documents[n % documents.length];
    const other = documents[(n * 7919 + Math.floor(n / documents.length) * 31 + 1) % documents.length];
    const body = `${own.text}\n\n## Background\n\n${other.text}`.slice(0, PAGE_BYTES - own.title.length - 60);
    const links = [3, 11].map((step) => `[[page-${(n * step + 1) % count}]]`).join(' ');
    disk.write(
      `wiki/page-${page}.md`,
      `---\ntitle: ${JSON.stringify(own.title)}\nstatus: active\n---\n\n${body}\n\n${links}\n`,
    );
  }
}

/** Resolves, inside the page, once a search has a hit. */
const firstHit = (app: App, query: string): Promise<number> =>
  app.page.evaluate(`(async () => {
    const hits = async () => (await window.ibid?.call('search', { query: ${JSON.stringify(query)}, mode: 'keyword' }).catch(() => {}))?.hits.length;
    while (!(await hits())) await new Promise((resolve) => setTimeout(resolve, 10));
    return performance.now();
  })()`);

async function timeSearches(app: App, queries: string[], mode: string) {
  const calls = await callEach(
    app,
    'search',
    queries.map((query) => ({ query, mode })),
  );
  if (calls.some(({ result }) => result.mode !== mode)) throw new Error(`A search did not run in ${mode} mode.`);
  return spread(calls.map(({ ms }) => ms));
}

async function timeFirstOpen(app: App, count: number) {
  const start = performance.now();
  await app.openFolder();
  await firstHit(app, 'cells');
  console.log(`  first open: first result after ${secondsSince(start)}`);
  const waits = [];
  while ((await app.call('status')).pages < count) {
    waits.push((await callEach(app, 'search', [{ query: 'cells', mode: 'keyword' }]))[0].ms);
    await app.page.waitForTimeout(250);
  }
  console.log(`  first open: complete after ${secondsSince(start)}; searches meanwhile ${spread([0, ...waits])}`);
  await app.call('settle');
}

async function timeOutsideEdits(app: App) {
  const times = [];
  for (const [n, word] of ['quokka', 'wombat', 'numbat', 'bilby', 'dunnart'].map((name) => `zz${name}`).entries()) {
    const start = performance.now();
    app.disk.edit(`wiki/page-${n}.md`, (text) => `${text}\n${word}\n`);
    await firstHit(app, word);
    times.push(performance.now() - start);
    await app.page.waitForTimeout(500);
  }
  console.log(
    `  outside edit to updated search: median ${quantile(times, 0.5).toFixed(0)} ms, most ${Math.max(...times).toFixed(0)} ms`,
  );
}

async function timeSynthadoc(python: string, app: App, queries: string[]) {
  const model = [await modelFile(`${MODEL}/onnx/model_quantized.onnx`), await modelFile(`${MODEL}/tokenizer.json`)];
  const script = join(import.meta.dirname, 'time-synthadoc.py');
  const output = execFileSync(python, [script, app.disk.path('wiki'), ...model], { input: JSON.stringify(queries) });
  for (const [mode, times] of Object.entries<number[]>(JSON.parse(output.toString())))
    console.log(`  Synthadoc, ${mode}: ${spread(times)}`);
}

export async function evaluate(data: string) {
  const { PAGES = '2000,10000,50000', HYBRID, SYNTHADOC_PYTHON } = process.env;
  const set = readSet(data, 'scifact');
  const queries = set.queries.map(({ text }) => text);
  for (const count of PAGES.split(',').map(Number)) {
    console.log(`${count} pages`);
    const app = await startApp();
    try {
      writePages(app, set.documents, count);
      await timeFirstOpen(app, count);
      await timeOutsideEdits(app);
      // The edits dropped every posting list from memory, and no query is asked twice.
      console.log(`  keyword: ${await timeSearches(app, queries, 'keyword')}`);
      await app.page.reload({ waitUntil: 'commit' });
      console.log(`  reload to first result: ${(await firstHit(app, queries[1])).toFixed(0)} ms`);
      if (count !== COMPARED_SIZE) continue;
      await app.call('settle');
      if (HYBRID !== 'none') {
        await embedAll(app);
        console.log(`  hybrid, with the query's embedding: ${await timeSearches(app, queries, 'hybrid')}`);
      }
      if (SYNTHADOC_PYTHON) await timeSynthadoc(SYNTHADOC_PYTHON, app, queries);
    } finally {
      await app.close();
    }
  }
}
