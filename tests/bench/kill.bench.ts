/** Kills the real browser at random moments of a batch, while this process edits the pages. */
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from '../support/app';
import { gazetteer } from '../support/documents';
import { inventedCitations } from '../support/invariants';
import { startStandInModel } from '../support/stand-in-model';

const KILLS = Number(process.env.KILLS ?? 100);

export async function evaluate() {
  let seed = 20270102;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const [app, model] = [await startApp(), await startStandInModel()];
  /** When each prompt's reply was sent. A reply is stored if the browser lived on for a moment after that. */
  const answered = new Map<string, number>();
  const stored = new Set<string>();
  let paidTwice = 0;
  model.behave = async ({ user }) => {
    if (stored.has(user)) paidTwice++;
    await sleep(50);
    answered.set(user, performance.now());
    return undefined;
  };
  await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  await app.openFolder();
  await app.call('add_source', { title: 'Batch 0', text: gazetteer(2) });
  // Chromium writes its settings to disk lazily, so the wiki is remembered by one clean exit first.
  await app.restart();

  const { disk } = app;
  const typed: string[] = [];
  const type = () => {
    const pages = disk.files('wiki').filter((path) => path.endsWith('-light.md') && disk.read(path));
    const path = pages[Math.floor(random() * pages.length)];
    typed.push(`Typed by hand, number ${typed.length}.`);
    renameSync(app.desktop.write('saving', `${disk.read(path)}\n${typed.at(-1)}\n`), disk.path(path));
  };
  const batch = (n: number) => ({
    title: `Batch ${n}`,
    text: `${gazetteer(2, n * 2)}\n## Corbarbar Light\n\nVisitors left ${n} books at Corbarbar Light on day ${n} of the fair.`,
  });
  let interrupted = 0;

  for (let n = 1; n <= KILLS; n++) {
    await app.call('settle');
    let isDone = false;
    app.call('add_source', batch(n)).then(
      () => (isDone = true),
      () => undefined,
    );
    const deadline = performance.now() + random() * 1200;
    while (performance.now() < deadline && !isDone) await sleep(random() * 150).then(type);
    if (!isDone) interrupted++;
    const killedAt = performance.now();
    execFileSync('pkill', ['-KILL', '-f', `${dirname(disk.root)}/profile`]);
    for (const [user, at] of answered) if (at < killedAt - 300) stored.add(user);
    answered.clear();
    await app.restart();
    await app.call('add_source', batch(n));
  }

  const everything = Object.values(disk.snapshot()).join('\n');
  const { sources } = await app.call('list_sources');
  console.table({
    kills: KILLS,
    'during a job': interrupted,
    'lines typed': typed.length,
    'lines lost': typed.filter((line) => !everything.includes(line)).length,
    'sources not compiled': KILLS + 1 - sources.filter(({ state }) => state === 'compiled').length,
    'sources stored twice': sources.length - KILLS - 1,
    'quotes not in their source': inventedCitations(disk).length,
    'stored replies paid for twice': paidTwice,
  });
  await app.close();
  model.close();
}
