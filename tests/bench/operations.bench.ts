/**
 * Times every operation through `ibid.call`, and every screen and main action through the interface, at several
 * sizes. SIZES=200,2000 picks the sizes, and ONLY=<regular expression> the rows.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type App, startApp } from '../support/app';
import { SURVEY } from '../support/documents';
import { startRegistry } from '../support/registry';
import { article, startSite } from '../support/site';
import { startStandInModel } from '../support/stand-in-model';
import { CALLS, emptyReview, modelChoice, QUERY, type Setting, writeWaitingItems } from './calls';
import { timed, writePages } from './corpus';
import { type Action, ACTIONS, COUNT_CALLS, go, linkedScreens, untilQuiet } from './screens';
import { pagePath } from './wiki-on-disk';

const SIZES = (process.env.SIZES ?? '200,2000,10000,50000').split(',').map(Number);
const ONLY = new RegExp(process.env.ONLY ?? '');
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';
const OUTSIDE_EDITS = 5;
/** Long enough for the browser to collect its garbage. */
const REST_MS = 20_000;
/** Differences smaller than this are noise. */
const NOISE_MS = 100;

interface Row {
  isWhole: boolean;
  /** Milliseconds or megabytes, by size; or an error's message. */
  cells: Map<number, number | string>;
}

/** Fills in one cell, if its row is wanted. */
type Measure = (label: string, isWhole: boolean | undefined, work: () => Promise<number>) => Promise<void>;

/** The private memory of the browser's renderer, which holds the page and its workers. Linux only. */
async function megabytes({ disk }: App) {
  const pids = execFileSync('pgrep', ['-f', `type=renderer.*${dirname(disk.root)}/profile`], { encoding: 'utf8' });
  const kilobytes = (pid: string) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
  return Math.max(...pids.trim().split('\n').map(kilobytes)) / 1024;
}

/** Resolves, inside the page, once a search has a hit. Gives the time since the page began to load. */
const firstHit = ({ page }: App, query: string): Promise<number> =>
  page.evaluate(`(async () => {
    const search = () => window.ibid?.call('search', { query: ${JSON.stringify(query)} }).catch(() => {});
    while (!(await search())?.hits.length) await new Promise((resolve) => setTimeout(resolve, 10));
    return performance.now();
  })()`);

/** It is timed inside the page, and its result stays there: carrying that out would be timed too. */
const timeCall = ({ page }: App, name: string, args: object): Promise<number> =>
  page.evaluate(`(async () => {
    const args = ${JSON.stringify(args)};
    if (Array.isArray(args.file)) args.file = new File([new Uint8Array(args.file)], 'archive.zip');
    const started = performance.now();
    await ibid.call('${name}', args);
    return performance.now() - started;
  })()`);

async function measureOpening(app: App, measure: Measure) {
  let peak = 0;
  const sampling = setInterval(async () => (peak = Math.max(peak, await megabytes(app).catch(() => 0))), 1000);
  const opening = await timed(() => app.openFolder().then(() => app.call('settle'))).finally(() =>
    clearInterval(sampling),
  );
  await measure('first open', true, async () => opening);
  await measure('most memory during the first open (MB)', true, async () => Math.max(peak, await megabytes(app)));
  await measure('memory after the first open (MB)', true, () => megabytes(app));
  const reload = () => app.page.reload({ waitUntil: 'commit' }).then(() => firstHit(app, QUERY));
  await measure('reload to first result', false, () => app.page.waitForTimeout(REST_MS).then(reload));
  // The browser must first let go of a handle for each file.
  await measure('reload just after a scan', true, () => app.call('settle').then(reload));
  await app.call('settle');
  await measure('memory after a reload (MB)', true, () => megabytes(app));
  await go(app.page, `/page/${pagePath(70)}`);
  await measure('outside edit to updated search', false, async () => {
    const times: number[] = [];
    for (let n = 0; n < OUTSIDE_EDITS; n++) {
      await untilQuiet(app.page);
      app.disk.edit(pagePath(40 + n), (text) => `${text}\nA note on zyzzyva${n}x.\n`);
      times.push(await timed(() => firstHit(app, `zyzzyva${n}x `)));
    }
    return times.sort((a, b) => a - b)[OUTSIDE_EDITS >> 1];
  });
  // The first one also writes index.md, which the generated wiki lacks.
  const firstWrite = await timeCall(app, 'create_page', { title: 'First' });
  await measure('first write', true, async () => firstWrite);
}

async function measureActions(app: App, actions: Action[] | AsyncIterable<Action>, measure: Measure) {
  const { page } = app;
  for await (const { label, from, prepare, act, isWhole } of actions) {
    await measure(label, isWhole, async () => {
      await page.keyboard.press('Escape');
      await go(page, from);
      await prepare?.(app);
      await untilQuiet(page);
      const started = performance.now();
      await act(app);
      const quiet = await untilQuiet(page);
      const elapsed = performance.now() - started - quiet;
      const [alert] = await page.locator('.bad[role=alert]').allTextContents();
      if (alert) throw new Error(alert);
      return elapsed;
    });
  }
}

async function measureInterface(app: App, measure: Measure) {
  await measureActions(app, ACTIONS, measure);
  await measure('memory after those actions (MB)', true, () => megabytes(app));
  await measureActions(app, linkedScreens(app.page), measure);
  await measure('memory after every screen (MB)', true, () => megabytes(app));
  await measure('memory after a rest (MB)', true, () => app.page.waitForTimeout(REST_MS).then(() => megabytes(app)));
}

async function measureCalls(setting: Setting, app: App, size: number, measure: Measure) {
  await go(app.page, `/page/${pagePath(70)}`);
  for (const { label, args, isWhole, largest = Infinity, usesModel } of CALLS) {
    if (size > largest && !process.env.ONLY) continue;
    await measure(label, isWhole, async () => {
      if (usesModel) await app.call('set_model', modelChoice(setting));
      try {
        const given = typeof args === 'function' ? await args(setting) : args;
        await untilQuiet(app.page);
        return await timeCall(app, label.split(' ')[0], given);
      } finally {
        if (usesModel) await app.call('set_model', { provider: 'none' });
      }
    });
  }
  await measure('memory after every operation (MB)', true, () => megabytes(app));
}

/** Whether a row outgrew its job between any two sizes that are next to each other, or from the first to the last. */
function growsTooFast({ isWhole, cells }: Row) {
  const times = [...cells].filter((cell): cell is [number, number] => typeof cell[1] === 'number');
  const pairs = times.slice(1).flatMap((large, at) => [
    [times[at], large],
    [times[0], large],
  ]);
  return pairs.some(
    ([[small, before], [large, after]]) => after > NOISE_MS + before * (isWhole ? (1.5 * large) / small : 2),
  );
}

function report(rows: Map<string, Row>, untimed: string[]) {
  const shown = (cell?: number | string) => (typeof cell === 'string' ? 'ERROR' : (cell?.toFixed(0) ?? ''));
  const line = (label: string, cells: unknown[], flag = '') =>
    console.log(`${label.padEnd(40)}${cells.map((cell) => String(cell).padStart(8)).join('')}  ${flag}`.trimEnd());
  line('Milliseconds, by pages', SIZES);
  for (const [label, row] of rows)
    line(
      label,
      SIZES.map((size) => shown(row.cells.get(size))),
      growsTooFast(row) ? 'grows faster than its job' : '',
    );
  const errors = [...rows].flatMap(([label, { cells }]) =>
    [...cells].flatMap(([size, cell]) => (typeof cell === 'string' ? `${label}, at ${size} pages: ${cell}` : [])),
  );
  for (const problem of [...errors, ...untimed.map((name) => `${name} has no entry in calls.ts.`)]) {
    console.log(problem);
    process.exitCode = 1;
  }
}

export async function evaluate(data: string) {
  const rows = new Map<string, Row>();
  const [model, registry] = [await startStandInModel(), await startRegistry()];
  const site = await startSite({ '/article': article('Dam', `<p>${SURVEY}</p>`), '/search': '{"results":[]}' });
  model.behave = emptyReview;
  let untimed: string[] = [];
  for (const size of SIZES) {
    const measure: Measure = async (label, isWhole = false, work) => {
      if (!ONLY.test(label)) return;
      if (!rows.has(label)) rows.set(label, { isWhole, cells: new Map() });
      rows.get(label)!.cells.set(size, await work().catch(({ message }) => message.split('\n')[0]));
    };
    const started = performance.now();
    const app = await startApp({ chromiumArgs: [LOOPBACK_ONLY] });
    try {
      await app.context.addInitScript(COUNT_CALLS);
      await app.context.route('https://openrouter.ai/**', (route) =>
        route.fulfill({ json: { key: 'made-up' }, headers: { 'access-control-allow-origin': '*' } }),
      );
      await app.page.reload();
      writePages(app.disk, data, size);
      writeWaitingItems(app.disk);
      await measureOpening(app, measure);
      await measureInterface(app, measure);
      const setting = { call: app.call, disk: app.disk, model, site: site.url, registries: registry.addresses };
      await measureCalls(setting, app, size, measure);
      const names = (await app.call('list_operations')).operations.map(({ name }) => name);
      untimed = names.filter((name) => !CALLS.some(({ label }) => label.split(' ')[0] === name));
    } finally {
      await app.close();
    }
    console.log(`${size} pages took ${Math.round((performance.now() - started) / 1000)} s.`);
  }
  for (const server of [model, registry, site]) server.close();
  report(rows, untimed);
}
