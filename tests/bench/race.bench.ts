/** Measures the moment in which another program's save is lost, by saving a page without pause while Ibid commits to it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from '../support/app';
import { typistAt } from '../support/typist';

const COMMITS = Number(process.env.COMMITS ?? 200);
const MEAN_PAUSE_MS = 50;
const PAGE = 'wiki/note.md';

export async function evaluate() {
  const app = await startApp();
  const versionOf = (n: number) => `Version ${n}.\n\nBetween.\n\nBelow.\n`;
  app.disk.write(PAGE, versionOf(0));
  await app.openFolder();
  const typist = typistAt(app);
  const start = performance.now();
  let isDone = false;
  const typing = (async () => {
    while (!isDone) await sleep(-Math.log(Math.random()) * MEAN_PAUSE_MS).then(() => typist.type(PAGE));
  })();
  for (let n = 1; n <= COMMITS; n++) {
    const [base] = /^Version \d+\.\n\nBetween\.\n\nBelow\.\n/.exec(app.disk.read(PAGE))!;
    // A commit gives up on a file that is never still, and is then pending.
    const unlessBusy = (error) =>
      error.code === 'file_busy' ? app.call('resume').catch(unlessBusy) : Promise.reject(error);
    await app.call('save_page', { path: PAGE, base, text: versionOf(n) }).catch(unlessBusy);
  }
  isDone = true;
  await typing;
  const lost = typist.lost().length;
  const savesPerMs = typist.typed.length / (performance.now() - start);
  console.table({
    commits: COMMITS,
    'outside saves': typist.typed.length,
    'saves lost': lost,
    'unsafe ms for each commit': Number((lost / COMMITS / savesPerMs).toFixed(1)),
  });
  await app.close();
}
