import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lineCitationsIn } from '../../src/engine/markdown/line-citations';
import { wordEmbedder } from '../support/word-embedder';
import { type Engine, openEngine } from '../support/node-engine';

const NOTES = {
  'Dams/Kestrel.md':
    '---\naliases: [Old Grey]\ntags: [power/hydro]\ntype: place\nstatus: active\n---\nIt holds back the [[Orm]].\n\n## Turbines\n\nThree turbines generate power for the valley. ^abc123\n\n### Makers\n\nVoith.\n\n## Visits\n\nOn Sundays.\n',
  'Orm.md': 'The Orm is a river that brings the valley power. #water\n',
  'The Who.md': 'A band.\n',
  'config/service.yaml': 'retries: 5\nqueue: marmalade\n',
  'data.json': '{"harbour": "Zanzibar", broken',
  'package-lock.json': '{"name": "marmalade"}',
  'node_modules/x/readme.md': 'marmalade',
  'Broken.md': '---\ntitle: [unclosed\n---\nThe lighthouse still shines.\n',
};

const paths = async (engine: Engine, query: string, more = {}) =>
  (await engine.call('search', { query, ...more })).hits.map(({ path }) => path);
const marked = ({ snippet, highlights }) => highlights.map(({ start, end }) => snippet.slice(start, end));

describe('keyword search', () => {
  test('a hit names its section and marks the words that match', async () => {
    const { hits } = await (await openEngine(NOTES)).call('search', { query: 'turbine generation' });
    expect(hits).toMatchObject([{ section: 'Turbines', snippet: 'Three turbines generate power for the valley.' }]);
    expect(marked(hits[0])).toEqual(['turbines', 'generate']);
  });

  test('prefixes, phrases, aliases and names made of stop words all find their page', async () => {
    const engine = await openEngine(NOTES);
    for (const query of ['turb', 'turb* zzz', 'generati', '"power for the valley"', 'old grey'])
      expect(await paths(engine, query), query).toEqual(['Dams/Kestrel.md']);
    expect(await paths(engine, '"valley turbines"')).toEqual([]);
    expect(await paths(engine, 'the who')).toEqual(['The Who.md']);
  });

  test('filters narrow a search, as arguments or as words, and list pages by themselves', async () => {
    const engine = await openEngine({ ...NOTES, 'a.md': '---\nsources: [{file: raw/Survey.pdf}]\n---\nvalley' });
    expect(await paths(engine, 'valley')).toHaveLength(3);
    for (const filter of [{ type: 'Place' }, { status: 'active' }, { tag: '#power' }])
      expect(await paths(engine, 'valley', filter)).toEqual(['Dams/Kestrel.md']);
    expect(await paths(engine, 'valley source:survey.pdf')).toEqual(['a.md']);
    expect(await paths(engine, 'tag:water')).toEqual(['Orm.md']);
    expect(await paths(engine, 'tag:water', { type: 'place' })).toEqual([]);
  });

  test("a misspelt word is corrected to the wiki's own spelling, not to a stem", async () => {
    const { call } = await openEngine(NOTES);
    expect((await call('search', { query: 'trubines' })).suggestion).toBe('turbines');
    expect(await call('suggest_spelling', { query: 'the vallay river' })).toEqual({ suggestion: 'the valley river' });
    expect((await call('suggest_spelling', { query: 'valley river' })).suggestion).toBeUndefined();
  });

  test('every script is found, across accents and endings', async () => {
    const cases = [
      ['Gödel proved it.', 'GODEL', 'Gödel'],
      ['Плотина стоит на большой реке.', 'река', 'реке'],
      ['يقع السد على النَّهْر الكبير.', 'نهر', 'النَّهْر'],
      ['三峡大坝位于长江上游。', '长江', '长江'],
      ['東京タワーは電波塔です。', 'タワー', 'タワー'],
      ['서울은 한국의 수도이다.', '한국', '한국'],
    ];
    const { call } = await openEngine(Object.fromEntries(cases.map(([text], n) => [`${n}.md`, text])));
    for (const [n, [, query, word]] of cases.entries()) {
      const [hit] = (await call('search', { query })).hits;
      expect([hit?.path, hit && marked(hit)], query).toEqual([`${n}.md`, [word]]);
    }
  });

  test('related pages share telling words', async () => {
    const { pages } = await (await openEngine(NOTES)).call('related_pages', { path: 'Orm.md' });
    expect(pages.map(({ path }) => path)).toEqual(['Dams/Kestrel.md']);
  });
});

describe('any folder', () => {
  test('YAML, JSON and a note with broken frontmatter are searchable, and nothing is written', async () => {
    const engine = await openEngine(NOTES);
    expect(await paths(engine, 'marmalade')).toEqual(['config/service.yaml']);
    expect(await paths(engine, 'zanzibar')).toEqual(['data.json']);
    expect(await paths(engine, 'lighthouse')).toEqual(['Broken.md']);
    expect((await engine.call('lint', { page: 'Broken.md' })).findings).toContainEqual(
      expect.objectContaining({ message: expect.stringMatching(/frontmatter/i) }),
    );
    await engine.call('ask', { question: 'What is the Orm?' });
    await engine.call('context', { goal: 'valley', budget: 200 });
    expect(engine.disk.snapshot('')).toEqual(NOTES);
  });

  test('a section is read by its heading, with its subsections', async () => {
    const { call } = await openEngine(NOTES);
    const { text } = await call('read_section', { path: 'Dams/Kestrel.md', heading: 'turbines' });
    expect(text).toMatch(/^## Turbines\n.*Voith\.$/s);
    await expect(call('read_section', { path: 'Orm.md', heading: 'Fish' })).rejects.toMatchObject({
      code: 'not_found',
    });
  });

  test("other compilers' statuses, links and line citations work", async () => {
    const engine = await openEngine({
      'wiki/dam.md':
        '---\nstatus: stale\nrelated: [river]\n---\nThe dam is tall.^[survey.pdf:2-3] It is old.^[a.md:2, b.md]\n',
      'wiki/entities/river.md': 'A river.\n',
      'wiki/candidates/draft.md': 'The dam is secret.\n',
      'wiki/gone.md': '---\nstatus: archived\n---\nThe dam is gone.\n',
      '.synthadoc/extracted/survey.txt': 'one\ntwo\nthree\nfour\n',
      '.synthadoc/extracted/survey.pdf.pagemap': '{"1": 1, "2": 7, "4": 8}',
      'sources/a.md': 'first\nsecond\n',
    });
    const { hits } = await engine.call('search', { query: 'dam' });
    expect(hits).toMatchObject([{ status: 'stale', snippet: 'The dam is tall. It is old.' }]);
    expect((await engine.call('read_page', { path: 'wiki/entities/river.md' })).backlinks).toHaveLength(1);
    const cited = lineCitationsIn(engine.disk.read('wiki/dam.md')).flatMap((citation) => citation.cited);
    expect(await engine.call('read_lines', cited[0])).toMatchObject({ quote: 'two\nthree', page: 7 });
    expect(await engine.call('read_lines', cited[1])).toMatchObject({ quote: 'second', path: 'sources/a.md' });
    await expect(engine.call('read_lines', cited[2])).rejects.toMatchObject({ code: 'not_found' });
    expect(lineCitationsIn('An aside.^[Said in 1987, or so.] `^[a.md]`')).toEqual([]);
  });

  test('a private key that spans several passages is in none of them', async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n'.repeat(40)}-----END PRIVATE KEY-----`;
    const { call } = await openEngine({ 'deploy.yaml': `deploy: gateway\nkey: |\n${key}\n` });
    const pack = await call('context', { goal: 'deploy gateway', budget: 9000 });
    expect(pack.markdown).toContain('gateway');
    expect(JSON.stringify(pack)).not.toContain('MIIEvQ');
  });
});

describe('hybrid search', () => {
  const FILES = { 'car.md': 'The automobile has four wheels.', 'cat.md': 'A kitten sleeps all day.' };

  test('it finds other words for the same thing, and embeds only new text', async () => {
    const embedder = wordEmbedder();
    const engine = await openEngine(FILES, { embedder });
    expect(await engine.call('search', { query: 'vehicle', mode: 'hybrid' })).toMatchObject({
      hits: [],
      mode: 'keyword',
    });
    await engine.call('set_embeddings', { provider: 'local' });
    await engine.call('settle');
    expect(await paths(engine, 'vehicle', { mode: 'hybrid' })).toEqual(['car.md']);
    expect(await paths(engine, 'vehicle', { mode: 'keyword' })).toEqual([]);
    expect(await paths(engine, 'vehicle wheels kitten')).toEqual(['car.md', 'cat.md']);
    expect((await engine.call('context', { goal: 'vehicle', budget: 99 })).markdown).toContain('four wheels');

    embedder.texts.length = 0;
    engine.disk.write('car.md', `${FILES['car.md']}\n`);
    engine.disk.write('cat.md', 'A kitten drinks milk.');
    await engine.reopen();
    expect(embedder.texts.filter((text) => text.includes('\n'))).toEqual(['cat\nA kitten drinks milk.']);
  });

  test('keyword search does not wait for a model that is still loading', async () => {
    const embed = (_text, _onDownload, signal) =>
      new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
    const engine = await openEngine(FILES, { embedder: { ...wordEmbedder(), embed } });
    await engine.call('set_embeddings', { provider: 'local' });
    expect(await paths(engine, 'kitten')).toEqual(['cat.md']);
  });

  test('a server gets its key and no credential from the text, and its failure leaves keyword search', async () => {
    const requests = [];
    let isDown = false;
    const server = createServer(async (request, response) => {
      const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      requests.push({ input, url: request.url, key: request.headers.authorization });
      const data = input.map((text, index) => ({ index, embedding: wordEmbedder().vectorOf(text) }));
      response.writeHead(isDown ? 500 : 200).end(JSON.stringify({ data: data.reverse() }));
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const engine = await openEngine({ ...FILES, 'key.md': 'Use sk-live-4f9a8b7c6d5e4f3a2b1c0d9e here.' });
    const baseUrl = `http://127.0.0.1:${(server.address() as any).port}/v1`;
    await engine.call('set_embeddings', { provider: 'openai-compatible', baseUrl, model: 'm', apiKey: 'k' });
    await engine.call('settle');
    expect(await paths(engine, 'vehicle')).toEqual(['car.md']);
    expect(requests[0]).toMatchObject({ url: '/v1/embeddings', key: 'Bearer k' });
    expect(JSON.stringify(requests)).not.toContain('4f9a8b7c');

    isDown = true;
    expect(await engine.call('search', { query: 'kitten' })).toMatchObject({
      hits: [{ path: 'cat.md' }],
      mode: 'keyword',
    });
    expect((await engine.call('get_embeddings')).failure.message).toContain('status 500');
  });
});
