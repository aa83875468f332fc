import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Marpit } from '@marp-team/marpit';
import { unzipSync } from 'fflate';
import Graph from 'graphology';
import { parse as parseGraphml } from 'graphology-graphml';
import { parseHTML } from 'linkedom';
import Papa from 'papaparse';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { FORMATS } from '../../src/engine/exports/formats';
import { GUIDE, REPORT, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

const TITLE = `=1+1 <img src=x> & "R&amp;D" 'q'\t[水坝](x) <!-- c -->`;
const SHOWN = TITLE.replace('\t', ' ');
const RIVER = 'wiki/orm-river.md';
const KEY = `sk-${'a1'.repeat(15)}`;

const dom = (html: string) =>
  parseHTML(html.startsWith('<!doctype') ? html : `<html><body>${html}</body></html>`).document;
/** Raw HTML is let through, so that a title that is not inert would show. */
const rendered = (markdown: string) => dom(new MarkdownIt({ html: true }).render(markdown));
const textsOf = (document, selector: string) =>
  [...document.querySelectorAll(selector)].map((node) => node.textContent);

async function wikiToExport() {
  const engine = await openEngine({
    'notes/index.md': `# Notes\n\nSee [[Kestrel Dam]], [[orm-river]], [[old]] and ![[plan.png]]. <script>alert(1)</script> The key is ${KEY}.\n\n<!-- Asideword -->\n\nA %%Asideword [[old]]%% and \`<!-- code -->\`.\n`,
    'images/plan.png': new Uint8Array([1, 2, 3]),
    'old.md': '---\nstatus: archived\n---\nArchivedword.\n',
    'held.md': '---\nstatus: archived\nwithheld: true\n---\nWithheldword.\n',
    'wiki/candidates/new.md': 'Stagedword.\n',
  });
  await engine.add('Field Survey', SURVEY);
  await engine.add('Guide', GUIDE);
  await engine.add('Report', REPORT);
  engine.disk.edit(RIVER, (text) => text.replace(/^title: .*/m, `title: ${JSON.stringify(TITLE)}`));
  await engine.call('settle');
  const exported = async (format: string, options = {}) => {
    const { files } = await engine.call('export', { format, ...options });
    return Object.fromEntries<string>(
      files.map((path) => [path.slice(`exports/${format}/`.length), engine.disk.read(path)]),
    );
  };
  return { ...engine, exported };
}

test('tables and data are read back by other parsers, with a hostile title as plain text', async () => {
  const { exported, claims } = await wikiToExport();
  const all = await claims();

  const rows = Papa.parse<any>((await exported('csv'))['citations.csv'], { header: true, skipEmptyLines: true }).data;
  expect(rows.map(({ quote }): string => quote).sort()).toEqual(
    all.flatMap(({ evidence }) => evidence.map(({ quote }) => quote)).sort(),
  );
  expect(rows.find(({ page }) => page === RIVER).title).toBe(`'${TITLE}`);
  expect(rows.filter(({ standing }) => standing === 'disputed')).toHaveLength(2);

  const graph = parseGraphml(Graph, (await exported('graphml'))['wiki.graphml']);
  expect(graph.getNodeAttribute(RIVER, 'label')).toBe(TITLE);
  expect(graph.getNodeAttribute('wiki/kestrel-dam.md', 'disputed')).toBe(2);
  expect(graph.hasDirectedEdge('notes/index.md', 'wiki/kestrel-dam.md')).toBe(true);

  const data = JSON.parse((await exported('json'))['wiki.json']);
  expect(data.pages.find(({ path }) => path === RIVER).title).toBe(TITLE);
  expect(data.claims.map(({ id }) => id).sort()).toEqual(all.map(({ id }) => id).sort());
  expect(data).toMatchObject({ disputes: [{}], sources: [{}, {}, {}], cost: { dollars: 0 } });
  expect(data.history.map(({ reason }) => reason)).toContain('Add Report.md');

  const cards = Papa.parse<string[]>((await exported('anki'))['cards.txt'], {
    delimiter: '\t',
    comments: '#',
    skipEmptyLines: true,
  }).data;
  expect(cards).toHaveLength(data.claims.filter(({ disputed, isBlock }) => !disputed && !isBlock).length);
  expect(cards.flatMap(([front]) => textsOf(dom(front), 'b'))).toContain(SHOWN);
  const [, back] = cards.find(([front]) => front.includes('_____ metres high'))!;
  expect(textsOf(dom(back), 'b')).toEqual(['74']);
});

test('Markdown exports show a hostile title as plain text, and keep disputes marked', async () => {
  const { exported } = await wikiToExport();
  const llms = await exported('llms-txt');
  const index = rendered(llms['llms.txt']);
  expect([...index.body.children].map(({ tagName }) => tagName).join(' ')).toMatch(/^H1 BLOCKQUOTE P( H2 UL)+$/);
  expect(textsOf(index, 'li > a')).toContain(SHOWN);
  for (const link of index.querySelectorAll('a'))
    expect(llms).toHaveProperty([decodeURIComponent(link.getAttribute('href')!)]);

  const full = (await exported('llms-full'))['llms-full.txt'];
  expect(textsOf(rendered(full), 'h1')).toContain(SHOWN);
  expect(full).toMatch(/Sources disagree:\n> - .*1987.*\n> - .*1989/);
  expect(full).not.toMatch(/\[\[|sk-a1|Asideword/);
  expect(full).toContain('A  and `<!-- code -->`.');

  const deck = new Marpit({ markdown: { html: true } }).render((await exported('slides'))['slides.md']);
  expect(textsOf(dom(deck.html), 'section > h2')).toContain(SHOWN);
  expect(textsOf(dom(deck.html), 'li').filter((text) => text.startsWith('(disputed)'))).toHaveLength(2);
  expect(deck.comments.flat()).toEqual([]);

  const timeline = await exported('timeline');
  const entries = textsOf(rendered(timeline['timeline.md']), 'li');
  expect(entries.filter((text) => text.includes('(disputed)')).map((text) => text.slice(0, 4))).toEqual([
    '1987',
    '1989',
  ]);
  expect(JSON.parse(timeline['timeline.json']).events).toHaveLength(entries.length);
});

test('every link and citation of the site leads somewhere, and it holds no script, key or original', async () => {
  const { exported } = await wikiToExport();
  const site = await exported('site');
  const pages = new Map(
    Object.keys(site).flatMap((path) => (path.endsWith('.html') ? [[path, dom(site[path])] as const] : [])),
  );
  for (const [path, page] of pages) {
    expect(page.querySelector('script, img[src=x]')).toBeNull();
    for (const link of page.querySelectorAll('[href], [src]')) {
      const [file, anchor] = (link.getAttribute('href') ?? link.getAttribute('src'))!
        .split('#')
        .map(decodeURIComponent);
      const target = file ? posix.join(posix.dirname(path), file) : path;
      expect(Object.keys(site), path).toContain(target);
      if (anchor) expect(pages.get(target)!.getElementById(anchor), `${path} ${anchor}`).not.toBeNull();
    }
  }
  expect(textsOf(pages.get('pages/orm-river.html'), 'h1')).toEqual([TITLE]);
  expect(textsOf(pages.get('graph.html'), 'svg a title')).toContain(TITLE);
  expect(textsOf(pages.get('pages/kestrel-dam.html'), '.footnote-item').join()).toContain('74 metres high');
  expect(Object.values(site).join()).not.toContain(KEY);
  expect(Object.keys(site).filter((path) => path.startsWith('files/'))).toEqual(['files/images/plan.png']);
  expect(await exported('site', { originals: true })).toHaveProperty(['files/sources/Report.md.txt'], REPORT);
});

test('an OKF bundle conforms, and it and the Obsidian vault open as folders with their claims and links', async () => {
  const { exported, claims } = await wikiToExport();
  const bundle = await exported('okf');
  for (const [path, text] of Object.entries(bundle)) {
    if (!path.endsWith('.md') || path === 'index.md') continue;
    const { type, status, title, sources = [] } = parseYaml(text.split(/^---$/m)[1]);
    expect([!!type, status, /(^|\/)(index|log)\.md$/.test(path), text.includes('[[')]).toEqual([
      true,
      'stable',
      false,
      false,
    ]);
    expect(sources.map(({ id }) => id)).toEqual([...text.matchAll(/^\[\^(.*?)\]:/gm)].map(([, id]) => id));
    for (const { resource } of sources) expect(Object.keys(bundle)).toContain(decodeURIComponent(resource.slice(1)));
    if (path === RIVER) expect(title).toBe(TITLE);
  }
  const vault = await exported('obsidian');
  expect(vault['notes/index.md']).toContain('[[wiki/kestrel-dam|Kestrel Dam]]');
  expect(vault).toMatchObject({ 'sources/Report.md': REPORT, 'images/plan.png': '\x01\x02\x03' });

  const gist = (list) => list.map(({ id, text, evidence }) => [id, text, evidence.map(({ quote }) => quote)]);
  for (const files of [bundle, vault]) {
    const opened = await openEngine(files);
    expect(gist(await opened.claims())).toEqual(gist(await claims()));
    const river = await opened.call('read_page', { path: RIVER });
    expect([river.title, river.backlinks.map(({ path }) => path)]).toEqual([
      TITLE,
      expect.arrayContaining([expect.stringMatching(/^notes/)]),
    ]);
  }
});

test('every format filters by status, and none holds a withheld or staged page', async () => {
  const { exported, call } = await wikiToExport();
  for (const format of Object.keys(FORMATS)) {
    const textOf = async (options) => Object.values(await exported(format, { originals: false, ...options })).join();
    expect(await textOf({}), format).not.toMatch(/Archivedword|Withheldword|Stagedword/);
    const filtered = await textOf({ status: 'contradicted' });
    expect(filtered, format).toContain('Kestrel Dam');
    expect(filtered, format).not.toContain('水坝');
  }
  expect(Object.keys(await exported('obsidian', { status: ['archived'] }))).toEqual(['index.md', 'old.md']);
  await expect(call('export', { format: 'csv', status: 'nosuch' })).rejects.toMatchObject({
    code: 'nothing_to_export',
  });
});

test("exporting again takes away pages that have left, and loses nothing of the user's", async () => {
  const { exported, call, disk } = await wikiToExport();
  const site = await exported('site');
  const { file } = await call('pack_export', { format: 'site' });
  expect(Object.keys(unzipSync(new Uint8Array(await file.arrayBuffer())))).toEqual(Object.keys(site));

  disk.write('exports/site/CNAME', 'wiki.test');
  disk.write('exports/site/style.css', 'mine');
  const { files, setAside } = await call('export', { format: 'site', status: 'contradicted' });
  expect(disk.files('exports/site')).toEqual([...(files as string[]), 'exports/site/CNAME'].sort());
  expect(setAside.map((path) => readFileSync(disk.path(path), 'utf8'))).toEqual(['mine']);
});
