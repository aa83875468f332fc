/** Kills the real browser at random moments of a batch, while this process edits the pages. */
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { startApp } from '../support/app';
import { gazetteer } from '../support/documents';
import { citationsOnDisk, inventedCitations } from '../support/invariants';
import { startStandInModel } from '../support/stand-in-model';
import { typistAt } from '../support/typist';

const KILLS = Number(process.env.KILLS ?? 100);
/** Few random moments fall within a commit, so this many more kills are aimed at one. */
const AIMED = Number(process.env.AIMED ?? 30);
const COMMIT_MS = 60;
/** A reply counts as stored if the browser lived on for this long after it was sent. */
const STORING_MS = 300;
const LONGEST_PAUSE_MS = 400;
/** Every batch adds to this page, and to two of its own. */
const SHARED_PAGE = 'wiki/corbarbar-light.md';

const visit = (n: number) => `Visitors left ${n} books at Corbarbar Light on day ${n} of the fair.`;
const batch = (n: number) => ({
  title: `Batch ${n}`,
  text: `${gazetteer(2, n * 2)}\n## Corbarbar Light\n\n${visit(n)}`,
});

export async function evaluate() {
  const [app, model] = [await startApp(), await startStandInModel()];
  const { disk } = app;
  const answeredAt = new Map<string, number>();
  const stored = new Set<string>();
  let paidTwice = 0;
  model.behave = async ({ user }) => {
    if (stored.has(user)) paidTwice++;
    await sleep(150);
    answeredAt.set(user, performance.now());
    return undefined;
  };
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  await app.openFolder();
  await app.call('add_source', { title: 'Batch 0', text: gazetteer(2) });
  // Chromium writes its settings to disk lazily, so the wiki is remembered by one clean exit first.
  await app.restart();

  // One batch that is left in peace shows how long one takes, and what it asks and writes.
  const promptsSinceLast = () => new Set(model.asked.splice(0).map(({ user }) => user)).size;
  const citing = (n: number) => citationsOnDisk(disk).filter(({ source }) => source === `sources/Batch ${n}.md`).length;
  await app.call('add_source', batch(1));
  promptsSinceLast();
  const start = performance.now();
  await app.call('add_source', batch(2));
  let span = performance.now() - start;
  const whole = { prompts: promptsSinceLast(), citations: citing(2) };

  const typist = typistAt(app);
  const type = () => {
    const pages = disk.files('wiki').filter((path) => path.endsWith('-light.md') && disk.read(path));
    const anyPage = pages[Math.floor(Math.random() * pages.length)];
    typist.type([SHARED_PAGE, 'wiki/index.md', anyPage][Math.floor(Math.random() * 3)], Math.random() < 0.5);
  };
  const numbers = Array.from({ length: KILLS + AIMED }, (_, n) => n + 3);
  const moments = { 'during a job': 0, 'with a file half written': 0, 'with a reply stored': 0 };
  let reworded = 0;

  for (const n of numbers) {
    await app.call('settle');
    answeredAt.clear();
    const changes = () => readdirSync(disk.path('.ibid/changes')).filter((name) => name.endsWith('.json')).length;
    const [isAimed, changesBefore] = [n >= KILLS + 3, changes()];
    let isDone = false;
    app.call('add_source', batch(n)).then(
      () => (isDone = true),
      () => undefined,
    );
    // The batch's first change keeps the source, and its second is the compile.
    while (isAimed && !isDone && changes() < changesBefore + 2) await sleep(2);
    const deadline = performance.now() + Math.random() * (isAimed ? COMMIT_MS : span);
    for (let left = span; left > 0 && !isDone; left = deadline - performance.now())
      await sleep(Math.min(deadline - performance.now(), Math.random() * LONGEST_PAUSE_MS)).then(type);
    app.kill();
    const killedAt = performance.now();
    // Batches take longer as the wiki grows, so the span follows them: about one kill in ten comes too late.
    span *= isDone ? 0.91 : 1.01;
    const kept = [...answeredAt].filter(([, at]) => at < killedAt - STORING_MS);
    for (const [user] of kept) stored.add(user);
    moments['during a job'] += Number(!isDone);
    moments['with a reply stored'] += Number(!isDone && kept.length > 0);
    moments['with a file half written'] += Number(disk.files().some((path) => path.endsWith('.crswap')));
    await app.restart();
    await app.call('add_source', batch(n));
    reworded += Math.max(0, promptsSinceLast() - whole.prompts);
  }

  const state = async () => {
    await app.call('settle');
    return Promise.all(['list_claims', 'list_sources', 'list_changes', 'review_inbox'].map((name) => app.call(name)));
  };
  const survived = await state();
  const [, { sources }, , { proposals }] = survived;
  await app.restart({ wipe: true });
  await app.openFolder();
  const faults = {
    'typed lines lost': typist.lost().length,
    'batches with claims missing or doubled': numbers.filter((n) => citing(n) !== whole.citations).length,
    'sources not compiled, or stored twice':
      Math.abs(numbers.length + 3 - sources.length) + sources.filter(({ state }) => state !== 'compiled').length,
    'quotes not in their source': inventedCitations(disk).length,
    'stored replies paid for twice': paidTwice,
    'swap files and empty files left': disk.files().filter((path) => path.endsWith('.crswap') || !disk.read(path))
      .length,
    'cache differs from a rebuilt one': Number(!isDeepStrictEqual(await state(), survived)),
  };
  console.table({
    'kills at random': KILLS,
    'kills aimed at a commit': AIMED,
    ...moments,
    'lines typed': typist.typed.length,
    'edits sent to review': proposals.length,
    // A prompt shows the wiki's nearest pages and claims, so an edit can make it another prompt.
    'prompts reworded by the edits': reworded,
    ...faults,
  });
  if (Object.values(faults).some(Boolean)) process.exitCode = 1;
  await app.close();
  model.close();
}
