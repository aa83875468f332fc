/**
 * Search latency. Pages of 2 kB are made from SciFact's abstracts, and the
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

async function timeSearches(app: App, queries: string[], mode: string) {
  const calls = await callEach(
    app,
    'search',
    queries.map((query) => ({ query, mode })),
  );
  if (calls.some(({ result }) => result.mode !== mode)) throw new Error(`A search did not run in ${mode} mode.`);
  return spread(calls.map(({ ms }) => ms));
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
      await app.openFolder();
      await app.call('settle');
      // No query is asked twice.
      console.log(`  keyword: ${await timeSearches(app, queries, 'keyword')}`);
      if (count !== COMPARED_SIZE) continue;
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
