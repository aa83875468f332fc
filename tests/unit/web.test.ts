import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { openEngine } from '../support/node-engine';
import { article, startSite } from '../support/site';
import { attendedEngine } from './workflow-engine';

const DAM = article('Kestrel Dam', '<p>Kestrel Dam stands 74 metres high. It was completed in 1987.</p>');
const json = (value: unknown) => ({ body: JSON.stringify(value), headers: { 'content-type': 'application/json' } });

async function site(pages: Parameters<typeof startSite>[0]) {
  const started = await startSite(pages);
  onTestFinished(started.close);
  return started;
}

/** Stands in for the internet: an address that starts with no key is unreachable. Returns the addresses asked for. */
function routeRequests(answers: Record<string, string | object>) {
  const asked: string[] = [];
  vi.stubGlobal('fetch', async (url: string) => {
    asked.push(url);
    const answer = Object.entries(answers).find(([start]) => url.startsWith(start))?.[1];
    if (answer === undefined) throw new TypeError('Failed to fetch');
    return typeof answer === 'string' ? new Response(answer) : Response.json(answer);
  });
  return asked;
}

afterEach(() => vi.unstubAllGlobals());

test('an approved address that leads to another site is read only if that is approved too', async () => {
  const { call, say, user } = await attendedEngine();
  const other = await site({ '/dam': DAM });
  const movedTo = (location: string) => ({ status: 302, headers: { location } });
  const { url } = await site({ '/away': movedTo(`${other.url}/dam`), '/near': movedTo('/dam'), '/dam': DAM });
  user.answer = (approval) => (JSON.stringify(approval).includes(`${other.url}/dam`) ? 'decline' : 'approve');
  for (const name of ['read_url', 'add_source', 'keep_source', 'lookup_docs'])
    await expect(call(name, { url: `${url}/away`, name: `${url}/away` }, 'agent')).rejects.toMatchObject({
      code: 'declined',
    });
  expect((await say(`Ingest ${url}/away`)).summary).toContain('skipped');
  expect((await call('list_sources')).sources).toEqual([]);

  user.asked.length = 0;
  await call('read_url', { url: `${url}/near` }, 'agent');
  expect(user.asked).toHaveLength(1);
  user.answer = () => 'approve';
  expect((await call('read_url', { url: `${url}/away` }, 'agent')).text).toContain('74 metres');
});

test('a page is kept as a dated snapshot, and a refresh shows what changed', async () => {
  let now = new Date('2027-01-04T12:00');
  const [engine, { url, pages }] = [await openEngine({}, { now: () => now }), await site({ '/dam': DAM })];
  const { source } = await engine.call('add_source', { url: `${url}/dam?utm_source=mail#top` });
  const facts = async () => (await engine.call('list_sources')).sources.map((kept) => kept.facts);
  expect(source).toBe('sources/Kestrel Dam.html');
  expect(engine.disk.read(source)).toBe(DAM);
  expect(await facts()).toMatchObject([{ url: `${url}/dam`, fetched: '2027-01-04' }]);

  now = new Date('2027-02-01T12:00');
  pages['/dam'] = DAM.replace('Home', 'Start');
  expect(await engine.call('refresh_source', { path: source })).toMatchObject({ changed: false });
  expect(await facts()).toMatchObject([{ fetched: '2027-02-01' }]);

  pages['/dam'] = { status: 500 };
  await expect(engine.call('refresh_source', { path: source })).rejects.toMatchObject({ code: 'error_page' });
  expect(engine.disk.read(source)).toBe(DAM);

  pages['/dam'] = DAM.replace('1987', '1989');
  const { edits } = await engine.call('refresh_source', { path: source });
  expect(edits).toEqual([
    { path: source, before: expect.stringContaining('1987'), after: expect.stringContaining('1989') },
  ]);
  await engine.call('compile', { paths: [source] });
  expect((await engine.claims()).map(({ text }) => text).join(' ')).toMatch(/^(?!.*1987).*1989/);
});

test.each([
  ['error_page', { status: 404, body: DAM }],
  ['error_page', article('Page not found', '<p>Try the search box, or go back to the start.</p>')],
  ['login_wall', { status: 403 }],
  ['login_wall', article('Members', '<p>Welcome back to the members area.</p><form><input type="password"></form>')],
  ['login_wall', article('Just a moment...', '<p>Checking your browser before you go on.</p>')],
  [
    'empty_shell',
    '<html><head><title>App</title></head><body><div id="root"></div><script src="a.js"></script></body></html>',
  ],
  ['too_large', { headers: { 'content-length': String(2 ** 30) }, body: 'x' }],
])('a page that is no article is refused as %s, and nothing is written', async (code, page) => {
  const [engine, { url }] = [await openEngine(), await site({ '/': page })];
  await expect(engine.call('add_source', { url })).rejects.toMatchObject({ code });
  expect(await engine.folder.list('')).toEqual([]);
});

test.each(['file:///notes.txt', 'not an address', 'https://ada:secret@example.com/'])(
  '%s is not fetched',
  async (url) => {
    const [engine, asked] = [await openEngine(), routeRequests({})];
    await expect(engine.call('add_source', { url })).rejects.toMatchObject({ code: 'invalid_url' });
    expect(asked).toEqual([]);
  },
);

test("an agent's fetch is not sent until the user approves it", async () => {
  const [engine, { url, requests }] = [await openEngine(), await site({ '/': DAM })];
  const answer = async (choice: string) => {
    await expect.poll(() => engine.session.approvals.list()).toHaveLength(1);
    expect(requests).toEqual([]);
    engine.session.approvals.answer(engine.session.approvals.list()[0].id, choice);
  };
  for (const name of ['add_source', 'read_url'])
    await Promise.all([
      expect(engine.call(name, { url }, 'agent')).rejects.toMatchObject({ code: 'declined' }),
      answer('decline'),
    ]);
  const [page] = await Promise.all([engine.call('read_url', { url }, 'agent'), answer('approve')]);
  expect(page.text).toContain('74 metres');
});

test('Wikipedia, GitHub, arXiv and DOIs are read from addresses that allow it', async () => {
  const engine = await openEngine();
  const asked = routeRequests({
    'https://de.wikipedia.org/w/api.php': {
      parse: {
        title: 'Orm (Fluss)',
        text: '<div class="mw-parser-output"><p>Der Orm ist ein Fluss im Norden.</p></div>',
      },
    },
    'https://raw.githubusercontent.com/ada/gates/HEAD/README.md': '# Gates\n\nGates opens sluices.',
    'https://raw.githubusercontent.com/ada/gates/main/src/open.py': 'def spill(): pass',
    'https://api.github.com/repos/ada/gates/issues/7/comments': [
      { body: 'Oil it.', user: { login: 'bo' }, created_at: '2024-05-02T00:00:00Z' },
    ],
    'https://api.github.com/repos/ada/gates/issues/7': {
      title: 'It sticks',
      comments: 1,
      body: 'The gate sticks.',
      user: null,
      created_at: '2024-05-01T00:00:00Z',
    },
    'https://api.crossref.org/works/10.1234%2Fdam': {
      message: {
        title: ['On Dams'],
        author: [{ given: 'Ada', family: 'Lund' }],
        issued: { 'date-parts': [[2020, 5]] },
        abstract: '<jats:p>Dams hold water back for years.</jats:p>',
      },
    },
  });
  const textAt = async (url: string) => (await engine.call('read_url', { url })).text;
  expect(await textAt('https://de.m.wikipedia.org/wiki/Orm_(Fluss)')).toBe(
    '# Orm (Fluss)\n\nDer Orm ist ein Fluss im Norden.\n',
  );
  expect(Object.fromEntries(new URL(asked[0]).searchParams)).toMatchObject({ page: 'Orm_(Fluss)', origin: '*' });
  expect(await textAt('github.com/ada/gates')).toContain('Gates opens sluices.');
  expect(await textAt('https://github.com/ada/gates/blob/main/src/open.py')).toContain('```python');
  expect(await textAt('https://github.com/ada/gates/issues/7')).toContain('## bo, 2024-05-02\n\nOil it.');
  expect((await engine.call('keep_source', { url: 'doi:10.1234/dam' })).facts).toMatchObject({
    title: 'On Dams',
    authors: ['Ada Lund'],
    date: '2020-05',
    doi: '10.1234/dam',
    omissions: [expect.stringContaining('Only the abstract')],
  });
  for (const url of ['https://arxiv.org/abs/2101.00001v2', '10.48550/arXiv.2101.00001v2']) {
    await expect(textAt(url)).rejects.toMatchObject({ code: 'unreachable' });
    expect(asked.at(-1)).toBe('https://arxiv.org/pdf/2101.00001v2');
  }
});

test('a reader service is used only once the user turns it on, and never for a private address', async () => {
  const engine = await openEngine();
  const asked = routeRequests({
    'https://reader.example/': 'Title: Kestrel Dam\n\nMarkdown Content:\nKestrel Dam stands 74 metres high.',
  });
  await expect(engine.call('read_url', { url: 'https://news.example/dam' })).rejects.toThrow(/CORS.*bookmarklet/);
  await expect(engine.call('read_url', { url: 'https://youtu.be/abc' })).rejects.toThrow(/subtitles/);
  expect(asked).toEqual(['https://news.example/dam']);

  await engine.call('set_intake_settings', { reader: { address: 'https://reader.example/' } });
  expect(await engine.call('read_url', { url: 'https://youtu.be/abc' })).toMatchObject({
    title: 'Kestrel Dam',
    text: 'Kestrel Dam stands 74 metres high.',
  });
  expect(asked.at(-1)).toBe('https://reader.example/https://youtu.be/abc');
  await expect(engine.call('read_url', { url: 'https://wiki.internal/pay' })).rejects.toMatchObject({
    code: 'unreachable',
  });
  expect(asked.at(-1)).toBe('https://wiki.internal/pay');
});

test('web search sends its key only to the address that it was entered for', async () => {
  const engine = await openEngine();
  const results = json({
    results: [
      { title: 'Dam', url: 'https://a.example/', content: 'High.' },
      { title: 'Bad', url: 'javascript:void 0' },
    ],
  });
  const [tavily, searxng] = [await site({ '/search': results }), await site({ '/search': results })];
  await expect(engine.call('search_web', { query: 'dam' })).rejects.toMatchObject({ code: 'search_not_set' });

  await engine.call('set_intake_settings', { search: { kind: 'tavily', address: tavily.url, key: 'tvly-1' } });
  expect(
    JSON.stringify(await engine.call('set_intake_settings', { search: { kind: 'tavily', address: tavily.url } })),
  ).not.toContain('tvly-1');
  expect(await engine.call('search_web', { query: 'dam' })).toEqual({
    results: [{ title: 'Dam', url: 'https://a.example/', snippet: 'High.' }],
  });
  expect(tavily.requests).toMatchObject([
    { headers: { authorization: 'Bearer tvly-1' }, body: expect.stringContaining('"query":"dam"') },
  ]);

  await engine.call('set_intake_settings', { search: { kind: 'searxng', address: searxng.url } });
  await engine.call('search_web', { query: 'a & b' });
  expect(searxng.requests[0].url).toBe('/search?q=a+%26+b&format=json');
  expect(searxng.requests[0].headers.authorization).toBeUndefined();
  await expect(engine.call('set_intake_settings', {}, 'agent')).rejects.toMatchObject({ code: 'forbidden' });
});

test('two selections from one page are both kept', async () => {
  const engine = await openEngine();
  for (const words of ['It is built of concrete.', 'It holds back the Orm.'])
    await engine.call('keep_source', {
      url: 'https://a.example/',
      file: new File([article('Dam', `<p>${words}</p>`)], 'page.html'),
    });
  expect((await engine.call('list_sources')).sources).toHaveLength(2);
});

test('a fetch that hangs can be cancelled', async () => {
  const engine = await openEngine();
  vi.stubGlobal('fetch', (_url: string, { signal }: RequestInit) => {
    void engine.call('cancel_keeping', { ticket: 'a' });
    return new Promise((_resolve, reject) =>
      signal!.aborted ? reject(signal!.reason) : (signal!.onabort = () => reject(signal!.reason)),
    );
  });
  await expect(engine.call('keep_source', { url: 'https://a.example/', ticket: 'a' })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
