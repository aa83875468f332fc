// How importing grows with a file's size: time, the page's memory, and the longest that the interface froze.
import { execFileSync } from 'node:child_process';
import { utils, write } from '@e965/xlsx';
import { startApp } from '../support/app';
import { makeRawPdf, pdfText } from '../support/make-files';

const WORDS =
  'river gauge level spillway valley station concrete sluice turbine winter survey record water bridge'.split(' ');
const word = (seed: number) => WORDS[(Math.imul(seed, 2654435761) >>> 8) % WORDS.length];

function pdfOf(pages: number) {
  const line = (at: number) => `The ${Array.from({ length: 11 }, (_, n) => word(at * 11 + n)).join(' ')} was ${at}.`;
  const page = (number: number) =>
    Array.from({ length: 40 }, (_, y) => pdfText(line(number * 40 + y), 50, 740 - y * 14 - (y >> 3) * 14)).join('');
  return makeRawPdf(Array.from({ length: pages }, (_, number) => page(number)));
}

const rowsOf = (count: number) => [
  ['Gauge', 'Place', 'Kind', 'Level', 'Year'],
  ...Array.from({ length: count }, (_, at) => [`G${at}`, word(at), word(at + 7), (at % 977) / 4, 1950 + (at % 70)]),
];
const csvOf = (count: number) =>
  rowsOf(count)
    .map((row) => row.join(','))
    .join('\n');
const xlsxOf = (count: number) =>
  write(utils.book_new(utils.aoa_to_sheet(rowsOf(count), { dense: true })), {
    type: 'buffer',
    bookType: 'xlsx',
    compression: true,
  });

async function measure(name: string, data: string | Uint8Array) {
  const app = await startApp();
  try {
    app.disk.write(`in/${name}`, data);
    await app.openFolder();
    const devtools = await app.context.browser()!.newBrowserCDPSession();
    const ids = (await devtools.send('SystemInfo.getProcessInfo')).processInfo
      .filter(({ type }) => type === 'renderer')
      .map(({ id }) => id);
    const megabytes = () =>
      Math.max(
        ...String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join(',')]))
          .trim()
          .split(/\s+/)
          .map(Number),
      ) / 1024;
    const before = megabytes();
    let peak = before;
    const sampler = setInterval(() => (peak = Math.max(peak, megabytes())), 200);
    const timed = (operation: string, args: object) =>
      app.page.evaluate(`(async () => {
        let [last, freeze] = [performance.now(), 0];
        const start = last;
        const ticker = setInterval(() => ([freeze, last] = [Math.max(freeze, performance.now() - last), performance.now()]), 10);
        await ibid.call('${operation}', ${JSON.stringify(args)});
        clearInterval(ticker);
        return { seconds: (performance.now() - start) / 1000, freeze };
      })()`) as Promise<{ seconds: number; freeze: number }>;
    const { seconds, freeze } = await timed('keep_source', { path: `in/${name}` }).finally(() =>
      clearInterval(sampler),
    );
    const compiled = process.env.COMPILE ? await timed('compile', { paths: [`in/${name}`] }) : undefined;
    return {
      file: name,
      seconds: seconds.toFixed(1),
      'added MB': Math.round(peak - before),
      'longest freeze ms': Math.round(Math.max(freeze, compiled?.freeze ?? 0)),
      ...(compiled && { 'quote mode seconds': compiled.seconds.toFixed(1) }),
    };
  } finally {
    await app.close();
  }
}

/** With COMPILE set, each file is also compiled in quote mode. */
export async function evaluate() {
  const rows = [];
  for (const pages of [250, 1000]) rows.push(await measure(`${pages} pages.pdf`, pdfOf(pages)));
  for (const count of [25_000, 100_000]) rows.push(await measure(`${count} rows.csv`, csvOf(count)));
  for (const count of [25_000, 100_000]) rows.push(await measure(`${count} rows.xlsx`, xlsxOf(count)));
  console.table(rows);
}
