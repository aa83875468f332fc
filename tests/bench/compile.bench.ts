/** Compile time and prompt size against the model server with a fixed clock. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type App, startApp } from '../support/app';
import { startClockedModel } from './clocked-model';
import { articles, timed, writePages } from './corpus';

async function inApp(
  model: { url: string } | undefined,
  prepare: (app: App) => unknown,
  work: (app: App) => Promise<void>,
) {
  const app = await startApp();
  prepare(app);
  if (model) await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'clocked' });
  await app.openFolder();
  await app.call('settle');
  await work(app).finally(app.close);
}

export async function evaluate(data: string) {
  const texts = articles(data, 20);
  const path = 'sources/first.md';
  const results = {};
  const [clocked, instant] = [await startClockedModel(), await startClockedModel({ instant: true })];
  const compileFirst = async (app: App, model = clocked) => ({
    ms: await timed(() => app.call('add_source', { path })),
    ...model.takeUsage(),
  });
  const withFirst = ({ disk }: App) => disk.write(path, texts[0]);

  await inApp(clocked, withFirst, async (app) => {
    results['30,000 characters'] = await compileFirst(app);
    const [{ quote }] = (await app.call('list_claims')).claims[20].evidence;
    app.disk.edit(path, (text) => text.replace(quote, `${quote.slice(0, -1)} in most cases.`));
    results['again, after a one-line edit'] = await compileFirst(app);
  });

  await inApp(
    clocked,
    () => undefined,
    async (app) => {
      const started = performance.now();
      const paths: string[] = [];
      for (const [n, text] of texts.entries())
        paths.push((await app.call('keep_source', { title: `Source ${n}`, text })).path);
      const compiled = app.call('compile', { paths });
      while ((await Promise.race([app.call('status'), compiled])).pages === 0) await sleep(250);
      results['20 sources: first pages'] = { ms: Math.round(performance.now() - started) };
      await compiled;
      results['20 sources'] = { ms: Math.round(performance.now() - started), ...clocked.takeUsage() };
    },
  );

  for (const pages of [0, 10_000]) {
    const prepare = (app: App) => [withFirst(app), writePages(app.disk, data, pages)];
    await inApp(
      instant,
      prepare,
      async (app) => void (results[`the engine's own time, into ${pages} pages`] = await compileFirst(app, instant)),
    );
  }

  const book = ({ disk }: App) => disk.write('sources/book.pdf', readFileSync(join(data, 'pdf/geotopo-book.pdf')));
  await inApp(undefined, book, async (app) => {
    results['quote mode, a 117-page PDF'] = {
      ms: await timed(() => app.call('add_source', { path: 'sources/book.pdf' })),
    };
  });
  await inApp(instant, book, async (app) => {
    const ms = await timed(() => app.call('add_source', { path: 'sources/book.pdf' }));
    const { parts } = await app.call('source_coverage', { path: 'sources/book.pdf' });
    const longest = Math.max(...instant.asked.map(({ system, user }) => system.length + user.length));
    console.log(
      `The book: ${parts.filter(({ cited }) => cited).length} of ${parts.length} parts drawn on, to ${parts.at(-1).place}; longest prompt ${longest} characters.`,
    );
    results["the same PDF with a model, the engine's own time"] = { ms, ...instant.takeUsage() };
  });

  console.table(results);
  clocked.close();
  instant.close();
}
