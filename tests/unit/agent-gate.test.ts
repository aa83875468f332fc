import { expect, onTestFinished, test, vi } from 'vitest';
import { callOperation, OPERATIONS } from '../../src/engine/operations/table';
import { REPORT, SURVEY } from '../support/documents';
import { type Engine, openEngine } from '../support/node-engine';
import { startRegistry } from '../support/registry';

const DECISION = { title: 'Use queues', decision: 'We use queues.' };

async function answerNext({ call }: Engine, answer: string) {
  const [approval] = await vi.waitUntil(
    async () => {
      const { approvals } = await call('list_approvals');
      return approvals.length > 0 && approvals;
    },
    { interval: 5, timeout: 30_000 },
  );
  await call('answer_approval', { id: approval.id, answer });
}

test("an agent's write or fetch does nothing until it is approved", async () => {
  const [engine, registry] = [await openEngine(), await startRegistry()];
  onTestFinished(registry.close);
  await engine.call('set_registries', registry.addresses);
  const url = `${registry.url}/guide.md`;
  const calls = { record_decision: DECISION, lookup_docs: { name: 'wide' }, read_url: { url }, add_source: { url } };
  for (const [name, args] of Object.entries(calls)) {
    const refused = expect(engine.call(name, args, 'agent')).rejects.toMatchObject({ code: 'declined' });
    await answerNext(engine, 'decline');
    await refused;
  }
  expect([engine.disk.files(), registry.requests]).toEqual([[], []]);
  await Promise.all([engine.call('record_decision', DECISION, 'agent'), answerNext(engine, 'approve')]);
  expect((await engine.call('list_changes')).changes).toMatchObject([{ actor: 'agent' }]);
});

test('an agent must ask before it reads a file that is no part of the wiki', async () => {
  const engine = await openEngine({
    '.gitignore': 'diary.md',
    'diary.md': 'Private.',
    'config.txt': 'Private.',
    'note.md': 'Shared.',
  });
  for (const [name, path] of [
    ['read_page', './diary.md'],
    ['read_source', 'config.txt'],
  ]) {
    const refused = expect(engine.call(name, { path }, 'agent')).rejects.toMatchObject({ code: 'declined' });
    await answerNext(engine, 'decline');
    await refused;
  }
  expect((await engine.call('read_page', { path: 'note.md' }, 'agent')).text).toBe('Shared.');
});

test('a standing approval covers one operation, stays out of the folder, and can be taken back', async () => {
  const engine = await openEngine();
  const record = () => engine.call('record_decision', DECISION, 'agent');
  await Promise.all([record(), answerNext(engine, 'Always allow')]);
  await engine.reopen();
  await record();
  await Promise.all([
    engine.call('annotate_url', { url: 'https://a.test/', summary: 'A.' }, 'agent'),
    answerNext(engine, 'approve'),
  ]);
  await engine.call('set_standing_approval', { operation: 'record_decision', allowed: false });
  await Promise.all([record(), answerNext(engine, 'Always allow')]);
  await engine.reopen({ wipe: true });
  expect(await engine.call('list_standing_approvals')).toEqual({ operations: [] });
});

test('an agent cannot touch keys, models, consents or its own approvals, even with a standing approval', async () => {
  const { call } = await openEngine();
  const guarded = Object.keys(OPERATIONS).filter((name) =>
    /_model|_key|sign_in|approval|purge|spending_cap|set_schedule|registries|backup/.test(name),
  );
  expect(guarded).toEqual(expect.arrayContaining(['set_model', 'answer_approval', 'set_standing_approval']));
  for (const name of guarded) {
    await call('set_standing_approval', { operation: name, allowed: true });
    await expect(call(name, {}, 'agent'), name).rejects.toMatchObject({ code: 'forbidden' });
  }
});

test('no operation that an agent may call unasked alters the wiki, makes a request or gives away a credential', async () => {
  const [key, noted] = [`sk-${'k3'.repeat(15)}`, `ghp_${'N0'.repeat(15)}`];
  const { call, add, claims, disk } = await openEngine({
    'note.md': `# Kestrel notes\n\nThe Kestrel login is ${noted} today.\n`,
  });
  await add('Field Survey', SURVEY);
  const { change, source } = await add('Report', REPORT);
  await call('set_model', {
    provider: 'openai-compatible',
    baseUrl: 'http://127.0.0.1:9/v1',
    model: 'none',
    apiKey: key,
  });
  await call('set_model', { provider: 'none' });
  const [{ id, page }] = await claims();
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No request is expected.'));
  onTestFinished(() => fetch.mockRestore());
  // A chat turn or a cost is a record of the call, and no part of the wiki.
  const wiki = () => Object.entries(disk.snapshot('')).filter(([path]) => !path.startsWith('.ibid/records/'));
  const before = wiki();

  const words = 'Kestrel login';
  const common = {
    query: words,
    question: words,
    goal: words,
    name: words,
    quote: words,
    evidence: words,
    heading: 'Kestrel notes',
    claim: id,
    id,
    change,
    source,
    paths: [source],
  };
  let answered = 0;
  for (const [name, { writes, fetches, userOnly }] of Object.entries(OPERATIONS)) {
    if (writes || fetches || userOnly) continue;
    for (const path of [page, 'note.md']) {
      const result = await call(name, { ...common, path, page: path, target: path }, 'agent').catch(({ message }) => ({
        failed: message,
      }));
      if (!result?.failed) answered++;
      for (const secret of [key, noted]) expect(JSON.stringify(result ?? ''), name).not.toContain(secret.slice(4, 16));
    }
    expect(wiki(), name).toEqual(before);
  }
  expect(answered).toBeGreaterThan(50);
  expect(fetch).not.toHaveBeenCalled();
});

test('a request is withdrawn when its caller gives up', async () => {
  const { call, session, disk } = await openEngine();
  const caller = new AbortController();
  const asked = callOperation('record_decision', DECISION, { session, actor: 'agent', signal: caller.signal });
  await vi.waitUntil(() => session.approvals.list().length > 0);
  caller.abort();
  await expect(asked).rejects.toMatchObject({ name: 'AbortError' });
  expect([await call('list_approvals'), disk.files()]).toEqual([{ approvals: [] }, []]);
});

test("an agent's question needs no approval, and stops at the spending cap", async () => {
  const { call, add, useModel } = await openEngine();
  await add('Field Survey', SURVEY);
  const model = await useModel();
  await call('ask', { question: 'How high is Kestrel Dam?' }, 'agent');
  expect(model.asked.splice(0)).not.toEqual([]);
  await call('set_spending_cap', { tokensPerDay: 1 });
  await Promise.allSettled([call('ask', { question: 'When was Kestrel Dam completed?' }, 'agent')]);
  expect(model.asked).toEqual([]);
});

test.each([
  ['a note', (sentence: string) => `${sentence}\n`],
  [
    'a claim',
    (sentence: string) => `${sentence}[^a1b2c3]\n\n[^a1b2c3]: “Quote.” — [A](sources/a.md "L1-1 0123abcd")\n`,
  ],
])('no part of a credential in %s reaches an agent, wherever a snippet or summary is cut', async (_kind, noteOf) => {
  const key = `ghp_${'Zq7'.repeat(12)}`;
  const notes = Array.from({ length: 30 }, (_, n) => [
    `note-${n}.md`,
    noteOf(`The heron ${'is '.repeat(60 + n)}${key} ${'of '.repeat(n)}at the weir.`),
  ]);
  const { call } = await openEngine(Object.fromEntries(notes));
  const calls = [
    ['search', { query: 'heron', limit: 30 }],
    ['search', { query: 'weir', limit: 30 }],
    ['list_pages', {}],
    ['lint', {}],
    ['context', { goal: 'heron', budget: 9000 }],
  ] as const;
  for (const [name, args] of calls) expect(JSON.stringify(await call(name, args, 'agent')), name).not.toContain('Zq7');
});
