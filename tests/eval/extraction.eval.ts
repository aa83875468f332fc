// Scores extraction in the built app against expected text. With PYTHON set to an interpreter that has pypdf, pypdf is measured too.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseHTML } from 'linkedom';
import { type App, startApp } from '../support/app';

const RUNS = 5;
const PASSWORDS = { 'libreoffice-writer-password.pdf': 'openpassword', 'password-2206.01062_pg3.pdf': '1234' };
const PYPDF = `
import json, sys, time, pypdf
start = time.perf_counter()
text = "\\n".join(page.extract_text() for page in pypdf.PdfReader(sys.argv[1]).pages)
print(json.dumps({"text": text, "ms": (time.perf_counter() - start) * 1000, "version": pypdf.__version__}))`;

const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** F1 over the longest common subsequence of words, so that order counts. */
export function agreement(found: string, expected: string) {
  const ids = new Map<string, number>();
  const [a, b] = [found, expected].map((text) =>
    Int32Array.from(wordsOf(text), (word) => ids.get(word) ?? ids.set(word, ids.size).size - 1),
  );
  const row = new Int32Array(b.length + 1);
  for (const word of a) {
    for (let at = 1, diagonal = 0; at <= b.length; at++) {
      const above = row[at];
      row[at] = word === b[at - 1] ? diagonal + 1 : Math.max(above, row[at - 1]);
      diagonal = above;
    }
  }
  return (2 * row[b.length]) / (a.length + b.length);
}

/** From the call to the text, as the page sees it. The file is neither stored nor cached. */
function timedRead({ page }: App, path: string) {
  return page.evaluate(async (given) => {
    const start = performance.now();
    const { text } = await (window as any).ibid.call('read_source', { path: given });
    return { text: text as string, ms: performance.now() - start };
  }, path);
}

function pypdf(path: string) {
  const output = execFileSync(process.env.PYTHON ?? 'python3', ['-c', PYPDF, path], { maxBuffer: 1e8, stdio: 'pipe' });
  return JSON.parse(output.toString());
}

async function againstPypdf(app: App, data: string) {
  const rows = [];
  for (const truthFile of readdirSync(join(data, 'pdf/expected')).filter((name) => name.endsWith('.truth.txt'))) {
    const name = truthFile.replace('.truth.txt', '');
    const truth = readFileSync(join(data, 'pdf/expected', truthFile), 'utf8');
    app.disk.write(`in/${name}`, readFileSync(join(data, 'pdf', name)));
    const [ours, theirs] = [[], []] as { text: string; ms: number; version?: string }[][];
    for (let run = 0; run < RUNS; run++) {
      ours.push(await timedRead(app, `in/${name}`));
      theirs.push(pypdf(join(data, 'pdf', name)));
    }
    const [ms, theirMs] = [ours, theirs].map((runs) => median(runs.map((run) => run.ms)));
    rows.push({
      file: name,
      agreement: agreement(ours[0].text, truth).toFixed(4),
      [`pypdf ${theirs[0].version}`]: agreement(theirs[0].text, truth).toFixed(4),
      'first ms': Math.round(ours[0].ms),
      'median ms': Math.round(ms),
      'pypdf ms': Math.round(theirMs),
      'times as fast': (theirMs / ms).toFixed(1),
    });
  }
  console.table(rows);
  const total = (column: string) => rows.reduce((sum, row) => sum + row[column], 0);
  console.log(`Together: ${(total('pypdf ms') / total('median ms')).toFixed(1)} times as fast as pypdf.`);
}

function documentsIn(data: string) {
  const files = ['pdf', 'office', 'subtitles'].flatMap((kind) =>
    readdirSync(join(data, kind))
      .filter((name) => name !== 'expected' && name !== 'SOURCE.md')
      .map((name) => {
        const expected = ['truth.txt', 'docling.md']
          .map((ending) => join(data, kind, 'expected', `${name}.${ending}`))
          .find(existsSync);
        return {
          name,
          path: join(data, kind, name),
          expected: expected && readFileSync(expected, 'utf8').replace(/<!--.*?-->|\]\(http\S+\)/g, ''),
        };
      }),
  );
  const articles = readdirSync(join(data, 'html-articles'))
    .filter((name) => name !== 'SOURCE.md')
    .map((name) => {
      const html = readFileSync(join(data, 'html-articles', name, 'expected.html'), 'utf8').replace(
        /<\/(p|td|th|li|h\d|div)>|<br/g,
        ' $&',
      );
      const expected = parseHTML(`<html><body>${html}</body></html>`).document.body.textContent;
      return { name: `${name}.html`, path: join(data, 'html-articles', name, 'source.html'), expected };
    });
  return [...files, ...articles];
}

async function everyFile(app: App, data: string) {
  const rows = [];
  for (const { name, path, expected } of documentsIn(data)) {
    app.disk.write(`in/${name}`, readFileSync(path));
    const ocr = name.startsWith('scanned') ? 'device' : 'off';
    try {
      const kept = await app.call('keep_source', { path: `in/${name}`, password: PASSWORDS[basename(path)], ocr });
      const { text } = await app.call('read_source', { path: kept.path });
      rows.push({
        file: name,
        words: wordsOf(text).length,
        agreement: expected ? agreement(text, expected).toFixed(3) : '',
      });
    } catch (error) {
      rows.push({ file: name, words: 0, agreement: error.message });
      process.exitCode = 1;
    }
  }
  console.table(rows);
  console.log(`${rows.filter(({ words }) => words > 0).length} of ${rows.length} files gave text.`);
  console.log("Only the two *.truth.txt files are ground truth. The other expected texts are another tool's output.");
}

function hasPypdf() {
  try {
    return !!execFileSync(process.env.PYTHON ?? 'python3', ['-c', 'import pypdf; print(1)'], { stdio: 'pipe' });
  } catch {
    console.log('pypdf was not found, so there is no comparison. Install it with pip, or set PYTHON.');
    return false;
  }
}

export async function evaluate(data: string) {
  const app = await startApp();
  try {
    await app.openFolder();
    if (hasPypdf()) await againstPypdf(app, data);
    await everyFile(app, data);
  } finally {
    await app.close();
  }
}
