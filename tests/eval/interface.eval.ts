// The interface at scale, timed inside the page: the graph at 5,000 pages, then reading and working at 10,000.
import { type App, startApp } from '../support/app';
import { drop } from '../support/browser';
import { gazetteer, nameOf } from '../support/documents';

const TOPIC_SIZE = 250;
const CLAIMS = 8;
const slug = (n: number) => nameOf(n).toLowerCase();

/** A page of cited claims that links to three pages of its topic, and in one case of five to another topic. */
function pageText(n: number) {
  const topic = n - (n % TOPIC_SIZE);
  const linked = [topic + ((n * 7) % 10), topic + ((n * 31 + 7) % TOPIC_SIZE), topic + ((n * 17 + 3) % TOPIC_SIZE)];
  if (n % 5 === 0) linked.push((n * 613) % 5000);
  const claims = Array.from({ length: CLAIMS }, (_, k) => ({
    id: (36 ** 5 + n * CLAIMS + k).toString(36),
    text: `${nameOf(n)} shipped ${100 + ((n * k) % 800)} crates of ${nameOf(n + k * 977)} salt in ${1850 + ((n + k * 13) % 170)}.`,
  }));
  return `---\ntitle: ${nameOf(n)}\ntype: ${['place', 'person', 'event'][n % 3]}\nstatus: active\nconfidence: medium\n---\n
${claims.map(({ id, text }) => `${text}[^${id}]`).join(' ')}\n
## See also\n\n${linked.map((other) => `- [[${slug(other)}|${nameOf(other)}]]`).join('\n')}\n
${claims.map(({ id, text }) => `[^${id}]: “${text}” — [Ledger](../sources/ledger.txt "L1-1 0123abcd")`).join('\n')}\n`;
}

function writePages(app: App, from: number, to: number) {
  for (let n = from; n < to; n++) app.disk.write(`wiki/${slug(n)}.md`, pageText(n));
}

/** Milliseconds from setting the address until the frame after the one in which `isShown` first holds. */
function timeRoute(app: App, route: string, isShown: string): Promise<number> {
  return app.page.evaluate(`(async () => {
    const start = performance.now();
    location.hash = ${JSON.stringify(route)};
    do await new Promise(requestAnimationFrame); while (!(${isShown}));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  })()`);
}

/** The main thread's longest task during some work. The browser reports none under 50 ms. */
async function longestTask({ page }: App, work: () => Promise<unknown>) {
  await page.evaluate(`{
    window.longest = 0;
    window.tasks = new PerformanceObserver((list) => (longest = Math.max(longest, ...list.getEntries().map((task) => task.duration))));
    tasks.observe({ type: 'longtask' });
  }`);
  await work();
  const longest = await page.evaluate<number>(
    'new Promise((resolve) => setTimeout(() => resolve((tasks.disconnect(), longest)), 300))',
  );
  return longest ? `${Math.round(longest)} ms` : 'under 50 ms';
}

function spread(times: number[]) {
  const at = (share: number) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1]);
  return `median ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

export async function evaluate() {
  const app = await startApp();
  const { page } = app;
  try {
    writePages(app, 0, 5000);
    await app.openFolder();
    await app.call('settle');
    await page.locator('.cards').waitFor();
    const graph = await timeRoute(app, '/graph', `document.querySelector('[data-drawn="5000"]')`);
    console.log(`Graph of 5,000 pages, first opening: ${Math.round(graph)} ms`);

    await page.goto('about:blank');
    writePages(app, 5000, 10_000);
    await page.goto(app.url);
    await app.call('settle');
    await page.locator('.cards').waitFor();
    console.log(`Pages: ${(await app.call('status')).pages}`);
    const opens: number[] = [];
    for (let n = 3; n < 10_000; n += 243) {
      const isShown = `document.querySelector('h1')?.textContent === '${nameOf(n)}' && document.querySelector('.claim')`;
      opens.push(await timeRoute(app, `/page/wiki/${slug(n)}.md`, isShown));
      await page.waitForTimeout(200);
    }
    console.log(`Opening a page: first ${Math.round(opens[0])} ms, then ${spread(opens.slice(1))}`);

    const { frames, blank } = await page.evaluate<{ frames: number[]; blank: number }>(`(async () => {
      const list = document.querySelector('.page-list');
      const { left, bottom } = list.getBoundingClientRect();
      const frames = [];
      let blank = 0;
      for (let last = await new Promise(requestAnimationFrame); frames.length < 240; ) {
        list.scrollTop += 60;
        const now = await new Promise(requestAnimationFrame);
        if (!document.elementFromPoint(left + 20, bottom - 10).closest('li')) blank++;
        frames.push(now - last);
        last = now;
      }
      return { frames, blank };
    })()`);
    console.log(
      `Scrolling the page list 60 px a frame: frames ${spread(frames)}; ${blank} of ${frames.length} lacked rows`,
    );

    const searching = await longestTask(app, async () => {
      await page.getByRole('navigation').getByRole('link', { name: 'Search' }).click();
      await page
        .locator('main input')
        .first()
        .pressSequentially(`${nameOf(4321)} shipped salt`, { delay: 90 });
      await page
        .locator('main')
        .getByRole('link', { name: nameOf(4321) })
        .first()
        .waitFor();
    });
    console.log(`Longest main-thread task while searching: ${searching}`);

    await timeRoute(app, '/', `document.querySelector('.cards')`);
    const compiling = await longestTask(app, async () => {
      await drop(page, [app.desktop.write('Lighthouses.md', gazetteer(30, 20_000))]);
      await page.locator('.cards', { hasText: 'Light' }).waitFor({ timeout: 180_000 });
      await app.call('settle');
    });
    console.log(`Longest main-thread task while compiling 30 pages: ${compiling}`);
  } finally {
    await app.close();
  }
}
