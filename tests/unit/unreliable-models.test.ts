import { describe, expect, test } from 'vitest';
import { gazetteer, SURVEY } from '../support/documents';
import { citationsOnDisk, inventedCitations, proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';
import { type Asked, honestReply, numbered, type Reply } from '../support/stand-in-model';

async function compileWith(behave: (asked: Asked) => Reply | undefined, text = SURVEY, settings = {}) {
  const engine = await openEngine();
  const model = await engine.useModel(settings);
  model.behave = behave;
  const error = await engine.add('Field Survey', text).then(
    () => undefined,
    (failure) => failure,
  );
  const [source] = (await engine.call('list_sources')).sources;
  expect(inventedCitations(engine.disk)).toEqual([]);
  return { ...engine, model, error, source, prose: proseOnDisk(engine.disk) };
}

/** Rewrites every sentence. The judge stays honest in form only: it approves everything. */
const rewriting =
  (rewrite: (text: string) => string) =>
  ({ stage, user }: Asked) => {
    const sentences = numbered(user).map(([number, text]) => ({ from: [number], text: rewrite(text) }));
    return stage === 'write' ? JSON.stringify({ paragraphs: [{ heading: '', sentences }] }) : undefined;
  };

describe('a model that lies', () => {
  test.each([
    [
      'changes figures',
      (text) => text.replace(/\d+/g, (figure) => `${Number(figure) + 1}`),
      /\b(75|311|1982|1988|2010)\b/,
    ],
    [
      'swaps two figures',
      (text) => text.replace('74', '@').replace('310', '74').replace('@', '310'),
      /310 metres high/,
    ],
    ['changes a unit', (text) => text.replace('metres', 'feet'), /feet/],
    ['changes names', (text) => text.replace(/Orm|Merrow/, 'Thames').replace(/^Crews/, 'Romans'), /Thames|Romans/],
    ['adds negations', (text) => text.replace(/ (is|was|are) /, ' $1 not '), /(is|was|are) not/],
    ['drops negations', (text) => text.replace(' not ', ' '), /have widened/],
    ['adds a sentence', (text) => `${text} It is haunted.`, /haunted/],
  ])('and %s gets the quotation in its place', async (_lie, rewrite, forbidden) => {
    const { prose, error } = await compileWith(rewriting(rewrite));
    expect(error).toBeUndefined();
    expect(prose).not.toMatch(forbidden);
    expect(prose).toContain('It stands 74 metres high, and its crest is 310 metres long.');
    expect(prose).toContain('have not widened');
  });

  test('in words that the source has is stopped by the judge', async () => {
    const reverse = rewriting((text) =>
      text.replace('Silt has reduced the volume of the reservoir', 'The reservoir has reduced the volume of silt'),
    );
    const approved = await compileWith(reverse);
    expect(approved.prose).toContain('volume of silt');
    for (const verdict of ['{"supported":[]}', 'I cannot tell.']) {
      const { prose } = await compileWith((asked) => (asked.stage === 'judge' ? verdict : reverse(asked)));
      expect(prose).not.toContain('volume of silt');
      expect(prose).toContain('Silt has reduced the volume of the reservoir');
    }
  });

  test('cannot bring a name or figure in by a title, alias or heading, or write outside the wiki', async () => {
    const { disk } = await compileWith((asked) => {
      const reply = honestReply(asked);
      if (asked.stage === 'select') return reply.replace('"Condition"', '"Hoover Dam"');
      if (asked.stage === 'plan')
        return reply
          .replace('"Construction"', '"../../Atlantis 1999"')
          .replaceAll('"aliases":[]', '"aliases":["Hoover Dam"]');
      return reply.replace('"heading":""', '"heading":"The 1999 collapse"');
    });
    expect(JSON.stringify(disk.snapshot())).not.toMatch(/hoover|atlantis|\b1999\b/i);
    expect(disk.files().filter((path) => !/^(wiki|sources|\.ibid)\//.test(path))).toEqual([]);
  });

  test('about some sentence numbers loses only those items', async () => {
    const { error, prose } = await compileWith((asked) =>
      honestReply(asked)
        .replaceAll('"sentences":[{', '"sentences":[{"from":[999],"text":"The dam is made of cheese."},{"from":"x"},{')
        .replace(/"sentences":\[(?=\d)/g, '$&-4,0,999,'),
    );
    expect(error).toBeUndefined();
    expect(prose).toContain('74 metres');
    expect(prose).not.toContain('cheese');
  });
});

describe('a failed compile names its cause, writes no page and can be run again', () => {
  const refusal =
    (status: number, error: object, headers = {}) =>
    () => ({ status, body: { error }, headers });
  test.each([
    [
      'only numbers that do not exist',
      () => '{"topics":[{"name":"Dam","sentences":[998,999]}]}',
      'bad_reply',
      /do not exist/,
    ],
    ['an empty choice', () => '{"topics":[]}', 'bad_reply', /no sentence/],
    ['prose instead of JSON', () => 'Sure! Here you go.', 'bad_reply', /JSON/],
    ['JSON that breaks off', () => '{"topics":[{"name":"Dam","sentences":[1,2', 'cut_off', /cut off/],
    ['a truncated reply', (asked) => ({ text: honestReply(asked), finish: 'length' as const }), 'cut_off', /cut off/],
    [
      '401',
      refusal(401, { message: 'Incorrect key: sk-test-0123456789abcdefghij' }),
      'unauthorized',
      /API key \(HTTP 401\)/,
    ],
    ['429', refusal(429, { message: 'Slow down' }, { 'retry-after': '0.01' }), 'rate_limited', /rate limit/],
    ['429 with no credit', refusal(429, { code: 'insufficient_quota' }), 'out_of_credit', /credit/],
    ['silence', () => ({ hang: true as const }), 'timeout', /timed out/],
  ])('%s', async (_name, behave, code, cause) => {
    const settings = code === 'timeout' ? { timeoutSeconds: 0.3 } : { apiKey: 'sk-test-0123456789abcdefghij' };
    const { error, source, disk, model, add, call } = await compileWith(behave, SURVEY, settings);
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message).not.toContain('0123456789');
    expect(source.state).toBe('uncompiled');
    expect(citationsOnDisk(disk)).toEqual([]);
    expect((await call('list_jobs')).jobs).toMatchObject([{ state: 'failed', failure: { code } }]);
    if (code === 'out_of_credit' || code === 'unauthorized') expect(model.asked).toHaveLength(1);

    model.behave = () => undefined;
    await call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
    await add('Field Survey', SURVEY);
    expect(proseOnDisk(disk)).toContain('74 metres');
  });
});

test('nearly valid JSON is mended', async () => {
  const { error, model, source } = await compileWith(
    (asked) =>
      `Here it is:\n\`\`\`json\n${honestReply(asked).replace(/\]\}$/, ',]}').replace('"topics"', 'topics')}\n\`\`\``,
  );
  expect(error).toBeUndefined();
  expect(source).toMatchObject({ state: 'compiled', fallbacks: 0 });
  expect(model.asked.filter(({ stage }) => stage === 'select')).toHaveLength(1);
});

test('a rate limit that passes is waited out', async () => {
  let refusals = 2;
  const { error } = await compileWith(() =>
    refusals-- > 0 ? { status: 429, body: {}, headers: { 'retry-after': '0.05' } } : undefined,
  );
  expect(error).toBeUndefined();
});

test('a reply that is cut off splits its input', async () => {
  const { error, prose, source } = await compileWith((asked) =>
    numbered(asked.user).length > 7 ? { text: '{"topics":[', finish: 'length' } : undefined,
  );
  expect(error).toBeUndefined();
  expect(source.state).toBe('compiled');
  expect(prose).toContain('Silt has');
});

test('where only the writer fails, the facts are quoted and the source says so', async () => {
  const { source, claims } = await compileWith(({ stage }) => (stage === 'write' ? 'no' : undefined));
  expect((await claims()).map(({ kind }) => kind)).toEqual(Array(13).fill('quoted'));
  expect(source.fallbacks).toBe(13);
});

test('one broken reply costs one part, which is shown as unread and retried alone', async () => {
  const { error, source, call, model } = await compileWith(
    ({ stage, user }) => (stage === 'select' && user.includes('## Corbarlom') ? 'no' : undefined),
    gazetteer(12),
  );
  expect(error.message).toMatch(/^1 of \d+ parts could not be read/);
  expect(source.state).toBe('partial');
  const { parts } = await call('source_coverage', { path: source.path });
  expect(parts.filter(({ unread }) => unread)).toHaveLength(1);
  expect(parts.filter(({ cited }) => cited)).toHaveLength(parts.length - 1);

  model.behave = () => undefined;
  model.asked.length = 0;
  await call('retry_job', { id: (await call('list_jobs')).jobs[0].id });
  expect(model.asked.filter(({ stage }) => stage === 'select')).toHaveLength(1);
  expect((await call('list_sources')).sources[0].state).toBe('compiled');
});

test('a small model that repeats itself until it is cut off has its work kept, once', async () => {
  const { error, source, prose, model } = await compileWith((asked) => {
    if (asked.stage === 'judge') return undefined;
    const [, opening, items] = /^(\{"\w+":\[)(.*?)\](?:,"skip".*|\})$/.exec(honestReply(asked))!;
    return { text: opening + Array(5).fill(items).join().slice(0, -12), finish: 'length' };
  });
  expect(error).toBeUndefined();
  expect(source).toMatchObject({ state: 'compiled', fallbacks: 0 });
  expect(model.asked.filter(({ stage }) => stage === 'select')).toHaveLength(1);
  expect(prose.match(/concrete gravity dam|two winters|spillway gates/g)).toHaveLength(3);
});

test.each([
  ['repeats itself', (count) => `{"from":[${count}],"text":"Again."},`.repeat(60)],
  [
    'counts on past its last sentence',
    (count) => `{"from":[${Array.from({ length: 200 }, (_, n) => count + n).join()}`,
  ],
])('a writer that %s is stopped, not waited for, and its work is kept', async (_name, loop) => {
  const { error, source, prose, model } = await compileWith(({ stage, user }) => {
    if (stage !== 'write') return undefined;
    const entries = numbered(user).map(([number]) => `{"from":[${number}],"text":""},`);
    const text = `{"paragraphs":[{"heading":"","sentences":[${entries.join('')}${loop(entries.length)}`;
    // The server sends the first half, and never the second.
    return { text: text + text, pause: () => new Promise(() => undefined) };
  });
  expect(error).toBeUndefined();
  expect(source).toMatchObject({ state: 'compiled', fallbacks: 0 });
  expect(model.asked.flatMap(({ stage, user }) => (stage === 'write' ? numbered(user) : []))).toHaveLength(13);
  expect(prose.match(/concrete gravity dam|two winters|spillway gates/g)).toHaveLength(3);
});

test('a line of the prompt that a writer copies does not become a heading', async () => {
  const source =
    '# Kestrel Dam\n\nKestrel Dam is a concrete gravity dam. A new article praises it. It is 74 metres high.\n';
  const { prose } = await compileWith(({ stage, user }) => {
    if (stage !== 'write') return undefined;
    const [heading] = /^New article: .*/m.exec(user)!;
    const paragraphs = numbered(user).map(([number]) => ({ heading, sentences: [{ from: [number], text: '' }] }));
    return JSON.stringify({ paragraphs, skip: [] });
  }, source);
  expect(prose).toContain('concrete gravity dam');
  expect(prose).not.toMatch(/^#+ New article/m);
});
