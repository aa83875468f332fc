/** Lint's speed on 10,000 pages of five claims each. They have no history, so every quote is looked up in its source. */
import { startApp } from '../support/app';
import { writeCitedPage } from '../support/cited-pages';
import { nameOf } from '../support/documents';

const PAGES = 10_000;
const PAGES_PER_SOURCE = 50;

const sentencesOn = (n: number) => [
  `${nameOf(n)} Light is a granite lighthouse on the northern coast.`,
  `The tower of ${nameOf(n)} Light is ${20 + (n % 31)} metres high.`,
  `The steamer ${nameOf(n + PAGES)} was wrecked near it in ${1850 + (n % 90)}.`,
  `Its crew of ${12 + (n % 9)} reached ${nameOf(n + 2 * PAGES)} Cove in two boats.`,
  `The cargo of the ${nameOf(n + PAGES)} was not recovered until the following summer.`,
];

export async function evaluate() {
  const app = await startApp();
  try {
    await app.openFolder();
    for (let first = 0; first < PAGES; first += PAGES_PER_SOURCE) {
      const numbers = Array.from({ length: PAGES_PER_SOURCE }, (_, at) => first + at);
      await app.call('keep_source', {
        title: `Register ${first}`,
        text: numbers.map((n) => sentencesOn(n).join(' ')).join('\n\n'),
      });
    }
    for (let n = 0; n < PAGES; n++) {
      // One page in a hundred links to nothing, which leaves the next an orphan, and another has an empty section.
      const after = `- [[light-${n % 100 ? (n + 1) % PAGES : 'gone'}]]\n\n${n % 100 === 50 ? '## Later\n\n' : ''}`;
      const source = `sources/Register ${n - (n % PAGES_PER_SOURCE)}.md`;
      writeCitedPage(app.disk, `light-${n}`, `${nameOf(n)} Light`, sentencesOn(n), { source, after });
    }
    await app.call('settle');
    const timed = (args: object) =>
      app.page.evaluate(async (given) => {
        const start = performance.now();
        const { findings } = await (window as any).ibid.call('lint', given);
        return { ms: Math.round(performance.now() - start), rules: findings.map(({ rule }) => rule) as string[] };
      }, args);
    const [first, second] = [await timed({}), await timed({})];
    const pages = [];
    for (let n = 0; n < PAGES; n += 250) pages.push((await timed({ page: `wiki/light-${n}.md` })).ms);
    pages.sort((a, b) => a - b);
    console.log({
      pages: (await app.call('status')).pages,
      findings: first.rules.reduce((counts, rule) => ({ ...counts, [rule]: (counts[rule] ?? 0) + 1 }), {}),
      wholeWikiMs: [first.ms, second.ms],
      onePageMs: { median: pages[pages.length >> 1], slowest: pages.at(-1) },
    });
  } finally {
    await app.close();
  }
}
