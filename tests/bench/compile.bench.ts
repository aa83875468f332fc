/** Compile time and prompt size against the model server with a fixed clock. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type App, startApp } from '../support/app';
import { drop } from '../support/browser';
import { startClockedModel } from './clocked-model';
import { articles, PAPER, SINGLES, timed, writePages } from './corpus';

type Model = Awaited<ReturnType<typeof startClockedModel>>;

const PATH = 'sources/readings.md';
/** For the scan that follows an opening to end. */
const REST_MS = 10_000;

async function inApp<Result>(
  model: Model | undefined,
  prepare: (app: App) => unknown,
  work: (app: App) => Promise<Result>,
) {
  const app = await startApp();
  prepare(app);
  if (model) await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'clocked' });
  await app.openFolder();
  await app.call('settle');
  return work(app).finally(app.close);
}

async function compile(app: App, model: Model, path = PATH) {
  return { ms: await timed(() => app.call('add_source', { path })), ...model.takeUsage() };
}

async function singles(data: string, model: Model) {
  const results = {};
  for (const [n, text] of articles(data, 20).entries()) {
    if (!SINGLES.includes(n)) continue;
    await inApp(
      model,
      ({ disk }) => disk.write(PATH, text),
      async (app) => {
        results[`digest ${n}`] = await compile(app, model);
        const [{ quote }] = (await app.call('list_claims')).claims[20].evidence;
        app.disk.edit(PATH, (before) => before.replace(quote, `${quote.slice(0, -1)} in most cases.`));
        results[`digest ${n}, after a one-line edit`] = await compile(app, model);
      },
    );
  }
  const withPaper = ({ disk }: App) => disk.write('sources/paper.pdf', readFileSync(join(data, PAPER)));
  results['the paper'] = await inApp(model, withPaper, (app) => compile(app, model, 'sources/paper.pdf'));
  return results;
}

/** Drops the files on the page, agrees to the cost, and watches for the first pages and the last. */
function batch(data: string, model: Model) {
  const texts = articles(data, 20);
  return inApp(
    model,
    () => undefined,
    async (app) => {
      const files = texts.map((text, n) => app.desktop.write(`source-${n}.md`, text));
      const started = performance.now();
      const until = async (isDone: () => Promise<boolean>) => {
        while (!(await isDone())) await sleep(250);
        return Math.round(performance.now() - started);
      };
      await drop(app.page, files);
      await app.page
        .getByRole('dialog')
        .getByRole('button', { name: /^Compile/ })
        .click();
      const first = await until(async () => (await app.call('status')).pages > 0);
      const all = await until(async () =>
        (await app.call('list_sources')).sources.every(({ state }) => state === 'compiled'),
      );
      return { '20 digests, dropped: first pages': { ms: first }, '20 digests': { ms: all, ...model.takeUsage() } };
    },
  );
}

async function enginesOwnTime(data: string, instant: Model) {
  const results = {};
  const texts = articles(data, 20);
  for (const pages of [0, 10_000]) {
    const prepare = ({ disk }: App) => {
      for (const n of SINGLES) disk.write(`sources/readings-${n}.md`, texts[n]);
      writePages(disk, data, pages);
    };
    await inApp(instant, prepare, async (app) => {
      for (const n of pages ? SINGLES : SINGLES.slice(0, 1)) {
        await sleep(REST_MS);
        results[`instant replies, digest ${n} into ${pages} pages`] = await compile(
          app,
          instant,
          `sources/readings-${n}.md`,
        );
      }
    });
  }
  return results;
}

async function book(data: string, instant: Model) {
  const file = join(data, 'pdf/geotopo-book.pdf');
  const quoted = await inApp(
    undefined,
    () => undefined,
    (app) =>
      timed(async () => {
        await drop(app.page, [file]);
        while ((await app.call('status')).pages === 0) await sleep(25);
      }),
  );
  const withBook = ({ disk }: App) => disk.write('sources/book.pdf', readFileSync(file));
  const written = await inApp(instant, withBook, async (app) => {
    const ms = await timed(() => app.call('add_source', { path: 'sources/book.pdf' }));
    const { parts } = await app.call('source_coverage', { path: 'sources/book.pdf' });
    const longest = Math.max(...instant.asked.map(({ system, user }) => system.length + user.length));
    const drawnOn = `${parts.filter(({ cited }) => cited).length} of ${parts.length} parts drawn on`;
    console.log(`The book: ${drawnOn}, to ${parts.at(-1).place}; longest prompt ${longest} characters.`);
    return { ms, ...instant.takeUsage() };
  });
  return { 'quote mode, a 117-page PDF, dropped': { ms: quoted }, 'instant replies, the same PDF': written };
}

/** PARTS=singles,batch,own,book picks among the four parts. */
export async function evaluate(data: string) {
  const [clocked, instant] = [await startClockedModel(), await startClockedModel({ instant: true })];
  const parts = {
    singles: () => singles(data, clocked),
    batch: () => batch(data, clocked),
    own: () => enginesOwnTime(data, instant),
    book: () => book(data, instant),
  };
  for (const name of process.env.PARTS?.split(',') ?? Object.keys(parts)) console.table(await parts[name]());
  clocked.close();
  instant.close();
}
