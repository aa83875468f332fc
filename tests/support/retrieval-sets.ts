/** Retrieval sets in BEIR's layout, and the search model for browsers that a test starts. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from './app';

const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split(/\r?\n/);
const rowsOf = (path: string) => (existsSync(path) ? linesOf(path).map((line) => JSON.parse(line)) : []);

export const setsIn = (data: string) => readdirSync(data).filter((name) => existsSync(join(data, name, 'qrels.tsv')));

/** Files are named by position, so that neither a name nor an order of ids can help a search. */
export function readSet(data: string, name: string, split = '') {
  const documents = rowsOf(join(data, name, 'corpus.jsonl')).map((row, n) => ({ ...row, path: `notes/n${n}.md` }));
  const byId = new Map(documents.map((document) => [document._id, document]));
  const answers = new Map(rowsOf(join(data, name, 'answers.jsonl')).map((row) => [row._id, row.answers]));
  const judgements = linesOf(join(data, name, `qrels${split}.tsv`)).map((line) => line.split('\t'));
  const queries = rowsOf(join(data, name, `queries${split}.jsonl`)).map(({ _id, text }) => ({
    text: text as string,
    answers: answers.get(_id) as string[] | undefined,
    relevant: judgements
      .filter(([query, document, grade]) => query === _id && Number(grade) > 0 && byId.has(document))
      .map(([, document, grade]) => ({ ...byId.get(document), grade: Number(grade) })),
  }));
  return { documents, queries: queries.filter(({ relevant }) => relevant.length > 0) };
}

export const noteOf = ({ title, text }: { title?: string; text: string }) =>
  `${title ? `---\ntitle: ${JSON.stringify(title)}\n---\n\n` : ''}${text}\n`;

/** Calls an operation once for each argument, inside the page, and times each call there. */
export function callEach(app: App, name: string, calls: object[]): Promise<{ result: any; ms: number }[]> {
  return app.page.evaluate(`(async () => {
    const done = [];
    for (const args of ${JSON.stringify(calls)}) {
      const start = performance.now();
      const result = await ibid.call(${JSON.stringify(name)}, args);
      done.push({ result, ms: performance.now() - start });
    }
    return done;
  })()`);
}

/** A file of the model hub, fetched once and kept in the system's temporary folder. */
export async function modelFile(url: string) {
  const directory = join(tmpdir(), 'ibid-search-model');
  const path = join(directory, new URL(url).pathname.replaceAll('/', '_'));
  if (!existsSync(path)) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
    mkdirSync(directory, { recursive: true });
    writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  }
  return path;
}

/**
 * Serves the app's own requests for the model from that copy, so that each new profile does not download it.
 * The weights for WebGPU are too large to pass this way.
 */
function serveModel({ context }: App) {
  return context.route(/^https:\/\/huggingface\.co\/.*(_quantized\.onnx|\.json)$/, async (route) =>
    route.fulfill({ path: await modelFile(route.request().url()), headers: { 'access-control-allow-origin': '*' } }),
  );
}

/** Turns on the built-in model, or the server that EMBEDDING_URL and EMBEDDING_MODEL name, and embeds the folder. */
export async function embedAll(app: App) {
  const { EMBEDDING_URL: baseUrl, EMBEDDING_MODEL: model = 'default' } = process.env;
  if (!baseUrl) await serveModel(app);
  const start = performance.now();
  await app.call('set_embeddings', baseUrl ? { provider: 'openai-compatible', baseUrl, model } : { provider: 'local' });
  await app.call('settle');
  const { failure, embedded, total } = await app.call('get_embeddings');
  if (failure || embedded < total)
    throw new Error(`${embedded} of ${total} passages were embedded. ${failure?.message}`);
  console.log(
    `  embedded ${total} passages in ${((performance.now() - start) / 1000).toFixed(0)} s, ${baseUrl ?? 'in the browser'}`,
  );
}
