/** Times operations through `ibid.call` and through the interface, at several sizes (SIZES=200,2000). */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type App, startApp } from '../support/app';
import { nameOf, REPORT, SURVEY } from '../support/documents';
import { timed, writePages } from './corpus';

const SIZES = (process.env.SIZES ?? '200,2000,10000,50000').split(',').map(Number);
const PAGE = `wiki/${nameOf(77).toLowerCase()}.md`;
const QUERY = 'protein expression in tumour cells';

/** Those whose job is the whole wiki. Any other should take the same time at every size. */
const WHOLE_WIKI =
  /^(first open|settle|lint|health|review_inbox|graph|timeline|export|backup|list_pages|list_claims|screen (graph|review))( json)?$/;

/** Arguments for the operations that need some. Others that write nothing are called with none. */
const CALLS: [string, object][] = [
  ['search', { query: QUERY }],
  ['context', { goal: QUERY, budget: 2000 }],
  ['ask', { question: 'Which cells express the protein?' }],
  ['read_page', { path: PAGE }],
  ['related_pages', { path: PAGE }],
  ['page_standing', { page: PAGE }],
  ['list_claims one page', { page: PAGE }],
  ['lint one page', { page: PAGE }],
  ['check_claim', { claim: 'The dam is high.', evidence: 'The dam is high and long.' }],
  ['add_source', { title: 'Field Survey', text: SURVEY }],
  ['add_source that disputes', { title: 'Report', text: REPORT }],
  ['source_coverage', { path: 'sources/Report.md' }],
  ['remove_source', { path: 'sources/Report.md' }],
  ['create_page', { title: 'A note', text: 'Some words.' }],
  ['rename_page', { path: PAGE, title: 'Renamed' }],
  ['record_decision', { title: 'Use it', status: 'accepted', context: 'a', decision: 'b', consequences: 'c' }],
  ['annotate_url', { url: 'https://example.com/', summary: 'An example.' }],
  ['export json', { format: 'json' }],
];

/** The private memory of the browser's renderer, which holds the page and its workers. Linux only. */
function megabytes({ disk }: App) {
  const pids = execFileSync('pgrep', ['-f', `type=renderer.*${dirname(disk.root)}/profile`])
    .toString()
    .trim()
    .split('\n');
  return Math.round(
    Math.max(...pids.map((pid) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]))) /
      1024,
  );
}

async function measure(data: string, size: number) {
  const app = await startApp();
  const times: Record<string, number | string> = {};
  const time = async (name: string, work: () => Promise<unknown>) =>
    void (times[name] = await timed(work).catch(({ code, message }) => code ?? message.slice(0, 30)));
  writePages(app.disk, data, size);
  await time('first open', () => app.openFolder().then(() => app.call('settle')));
  await time('reload to first result', () => app.page.reload().then(() => app.call('search', { query: QUERY })));
  await app.call('settle');
  if (process.platform === 'linux') times['memory (MB)'] = megabytes(app);

  await time('outside edit to search', async () => {
    app.disk.edit(PAGE, (text) => `${text}\nA note about zyzzyvas.\n`);
    while ((await app.call('search', { query: 'zyzzyvas' })).hits.length === 0);
  });
  await time('screen page', async () => {
    await app.page.evaluate((path) => void (location.hash = `/page/${path}`), PAGE);
    await app.page.waitForFunction(() => document.querySelector('.claim'));
  });
  await time('screen search', async () => {
    await app.page.evaluate((query) => void (location.hash = `/search?q=${encodeURIComponent(query)}`), QUERY);
    await app.page.waitForFunction(() => document.querySelector('main mark'));
  });
  await app.page.evaluate(() => void (location.hash = '/settings'));

  const { operations } = await app.call('list_operations');
  const plain = operations
    .filter(({ name, writes, schema }) => !writes && !schema.required?.length && !/^(set|preview)_/.test(name))
    .map(({ name }) => [name, {}]);
  for (const [label, args] of [...plain, ...CALLS]) {
    // The result stays in the page: carrying it out would be timed too.
    await time(label, () =>
      app.page.evaluate(
        ([name, given]) => (window as any).ibid.call(name, given).then(() => undefined),
        [label.split(' ')[0], args],
      ),
    );
  }
  const [change] = (await app.call('list_changes', { limit: 1 })).changes;
  await time('undo', () => app.call('undo', { change: change.id }));
  await app.close();
  return {
    times,
    untimed: operations
      .map(({ name }) => name)
      .filter((name) => !Object.keys(times).some((label) => label.split(' ')[0] === name)),
  };
}

export async function evaluate(data: string) {
  const table: Record<string, Record<string, number | string>> = {};
  let untimed = [];
  for (const size of SIZES) {
    const measured = await measure(data, size);
    untimed = measured.untimed;
    for (const [name, ms] of Object.entries(measured.times)) (table[name] ??= {})[size] = ms;
  }
  const [small, large] = SIZES.slice(-2);
  for (const [name, row] of Object.entries(table)) {
    const allowed = WHOLE_WIKI.test(name) || name.startsWith('memory') ? (large / small) * 1.5 : 2;
    if (Number(row[large]) > Math.max(100, Number(row[small]) * allowed)) row.flag = 'grows faster than its job';
  }
  console.table(table);
  console.log(`Not timed: ${untimed.join(', ')}.`);
}
