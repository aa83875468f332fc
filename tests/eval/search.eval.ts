/**
 * Ranking, context packs and prompt size, for every retrieval set in the data folder.
 * SETS=a,b picks sets. HYBRID=a,b picks those to embed too (default scifact; "none" for no set). SPLIT=-train tunes.
 */
import { estimateTokens } from '../../src/engine/text/tokens';
import { type App, startApp } from '../support/app';
import { callEach, embedAll, noteOf, readSet, setsIn } from '../support/retrieval-sets';
import { startStandInModel } from '../support/stand-in-model';

type Queries = ReturnType<typeof readSet>['queries'];

const ASKED = 20;
const mean = (values: number[]) => values.reduce((total, value) => total + value, 0) / values.length;
const percent = (passes: boolean[]) => `${(mean(passes.map(Number)) * 100).toFixed(1)}%`;
const gain = (grades: number[]) =>
  grades.slice(0, 10).reduce((total, grade, at) => total + grade / Math.log2(at + 2), 0);
/** Without Markdown's escapes and white space, which a pack may set differently. */
const solid = (text: string) => text.replace(/[\\\s]/g, '');

async function ranking(app: App, queries: Queries, mode: string) {
  const found = await callEach(
    app,
    'search',
    queries.map(({ text }) => ({ query: text, limit: 10, mode })),
  );
  if (found.some(({ result }) => result.mode !== mode)) throw new Error(`A search did not run in ${mode} mode.`);
  const scores = queries.map(({ relevant }, n) => {
    const grades = found[n].result.hits.map((hit) => relevant.find(({ path }) => path === hit.path)?.grade ?? 0);
    return gain(grades) / gain(relevant.map(({ grade }) => grade).sort((a, b) => b - a));
  });
  console.log(`  nDCG@10, ${mode}: ${mean(scores).toFixed(4)}`);
}

async function packs(app: App, queries: Queries) {
  const inPacks = async (budget: number, passes: (pack: string, query: Queries[number]) => boolean) => {
    const made = await callEach(
      app,
      'context',
      queries.map(({ text }) => ({ goal: text, budget })),
    );
    if (made.some(({ result }) => estimateTokens(result.markdown) > budget))
      throw new Error('A pack is over its budget.');
    const passed = queries.map((query, n) => passes(solid(made[n].result.markdown), query));
    return percent(passed);
  };
  if (queries.every(({ answers }) => answers)) {
    const share = await inPacks(500, (pack, { answers }) => answers!.some((answer) => pack.includes(solid(answer))));
    console.log(`  an answer is inside a 500-token pack: ${share}`);
  }
  if (queries.every(({ relevant }) => relevant.length > 1)) {
    const share = await inPacks(2000, (pack, { relevant }) => relevant.every(({ text }) => pack.includes(solid(text))));
    console.log(`  every gold passage is whole inside a 2,000-token pack: ${share}`);
  }
}

async function promptSize(app: App, queries: Queries) {
  const model = await startStandInModel();
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  const sizes = [];
  for (const { text } of queries.slice(0, ASKED)) {
    model.asked.length = 0;
    await app.call('ask', { question: text });
    sizes.push(estimateTokens(model.asked.map(({ system, user }) => system + user).join('')));
  }
  model.close();
  console.log(`  prompt tokens per answer: mean ${mean(sizes).toFixed(0)}, most ${Math.max(...sizes)}`);
}

export async function evaluate(data: string) {
  const { SETS, HYBRID = 'scifact', SPLIT } = process.env;
  for (const name of SETS?.split(',') ?? setsIn(data)) {
    const { documents, queries } = readSet(data, name, SPLIT);
    console.log(`${name}: ${documents.length} documents, ${queries.length} queries`);
    const app = await startApp();
    try {
      for (const document of documents) app.disk.write(document.path, noteOf(document));
      await app.openFolder();
      await app.call('settle');
      await ranking(app, queries, 'keyword');
      await packs(app, queries);
      await promptSize(app, queries);
      if (!HYBRID.split(',').includes(name)) continue;
      await embedAll(app);
      await ranking(app, queries, 'hybrid');
      await packs(app, queries);
    } finally {
      await app.close();
    }
  }
}
