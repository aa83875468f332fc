import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/engine/text/tokens';
import { gazetteer } from '../support/documents';
import { openEngine } from '../support/node-engine';

const NOTES = {
  'Kestrel Dam.md':
    'Kestrel Dam stands 74 metres high. Kestrel Dam was completed in 1987. Its designer was [[Ada Voss]].\n',
  'Ada Voss.md': 'She was born in Bergen.\n',
  'Tarn Mill.md':
    '---\nstatus: stale\n---\nTarn Mill ground oats. Tarn Mill was completed in 1790. The mill cost 400 crowns.\n',
};
const SURVEY = '# Kestrel Dam\n\nKestrel Dam is a concrete gravity dam. Kestrel Dam was completed in 1987.';

test('a follow-up keeps its subject, also after the storage is wiped', async () => {
  const { call, reopen } = await openEngine(NOTES);
  const say = async (message) => (await call('chat', { conversation: 'c', message })).answer.answer;
  expect(await say('Which oats did Tarn Mill grind?')).toContain('oats');
  await reopen({ wipe: true });
  expect(await say('When was it completed?')).toBe('Tarn Mill was completed in 1790. [1]');
  expect(await say('And Kestrel Dam?')).toBe('Kestrel Dam was completed in 1987. [1]');
  expect((await call('list_conversations')).conversations).toMatchObject([{ id: 'c', turns: 3 }]);
  await call('delete_conversation', { conversation: 'c' });
  await reopen({ wipe: true });
  expect((await call('list_conversations')).conversations).toEqual([]);
});

test('a compound question is answered part by part, and its open part is named', async () => {
  const { call } = await openEngine(NOTES);
  const both = await call('ask', { question: 'How tall is Kestrel Dam, and when was Tarn Mill completed?' });
  expect(both.answer).toMatch(/74 metres.*1790/s);
  const half = await call('ask', { question: 'How tall is Kestrel Dam? Who painted the Mona Lisa?' });
  expect(half).toMatchObject({ gap: false, unanswered: ['Who painted the Mona Lisa?'] });
});

test('a question of two steps follows the link', async () => {
  const { call } = await openEngine(NOTES);
  const { answer } = await call('ask', { question: 'Where was the designer of Kestrel Dam born?' });
  expect(answer).toMatch(/Ada Voss.*Bergen/s);
});

test("a gap is said plainly, with searches to try, and a model's own knowledge is marked", async () => {
  const { call, useModel } = await openEngine(NOTES);
  const gap = await call('ask', { question: 'Who owns Kestrel Dam?' });
  expect(gap).toMatchObject({ gap: true, citations: [], searches: expect.arrayContaining(['Kestrel Dam']) });
  (await useModel()).behave = () => ({ text: 'Statkraft owns it [1].' });
  const invented = await call('ask', { question: 'Who owns Kestrel Dam?' });
  expect(invented).toMatchObject({ gap: true, answer: expect.stringContaining('owns it. (unverified') });
});

test("questions about the wiki's state come from live data, and others that sound alike do not", async () => {
  let now = new Date('2027-01-01T12:00:00Z');
  const { call, session } = await openEngine(NOTES, { now: () => now });
  const spend = (dollars) =>
    session.wiki.records.add('cost', { purpose: 'compile', calls: 1, inputTokens: 9, outputTokens: 1, dollars });
  await spend(2);
  now = new Date('2027-01-20T12:00:00Z');
  await spend(0.5);
  const ask = async (question) => (await call('ask', { question })).answer;
  expect(await ask('What is stale?')).toBe('1 page is stale: Tarn Mill.');
  expect(await ask('What did last week cost?')).toContain('in the last 7 days: $0.50');
  expect(await ask('How much have I spent?')).toContain('$2.50');
  expect(await ask('How many pages are there?')).toContain('3 pages');
  expect(await ask('What did the mill cost?')).toContain('400 crowns');
});

test('questions about using Ibid are answered from the manual', async () => {
  const { call } = await openEngine(NOTES);
  const answer = await call('ask', { question: 'How do I turn on search by meaning?' });
  expect(answer).toMatchObject({ from: 'manual', gap: false });
  expect(answer.citations[0].source).toMatch(/^docs\//);
  expect(await call('ask', { question: 'How do I bake sourdough bread?' })).toMatchObject({ gap: true });
});

test('a repeated question calls no model until the wiki changes', async () => {
  const { call, disk, useModel } = await openEngine(NOTES);
  const model = await useModel();
  const ask = () => call('chat', { conversation: 'c', message: 'How high does Kestrel Dam stand?' });
  await ask();
  const calls = model.asked.length;
  await call('settle');
  expect((await ask()).answer.cached).toBe(true);
  expect(model.asked).toHaveLength(calls);
  disk.edit('Kestrel Dam.md', (text) => text.replace('74', '750'));
  await call('settle');
  expect((await ask()).answer.answer).toContain('750');
});

test('the prompts of one answer stay under 5,000 tokens, whatever the wiki, the question and the reply', async () => {
  const { call, useModel } = await openEngine({ 'lights.md': gazetteer(60), 'wiki/purpose.md': gazetteer(2) });
  const model = await useModel({ contextWindow: 200_000 });
  model.behave = ({ stage, user }) => {
    const restated = [...user.matchAll(/^\[(\d+)\].*?(The steamer [^.]+)\./gm)].map(
      ([, n, words]) => `Also, ${words} [${n}].`,
    );
    return stage === 'answer' ? { text: Array(12).fill(restated.join(' ')).join(' ') } : undefined;
  };
  for (const turn of [1, 2, 3, 4]) {
    model.asked.length = 0;
    await call('chat', { conversation: 'c', message: `Which steamer was wrecked ${turn}? ${'灯塔'.repeat(900)}` });
    expect(model.asked.map(({ stage }) => stage)).toContain('judge');
    expect(estimateTokens(model.asked.map(({ system, user }) => system + user).join(''))).toBeLessThan(5000);
  }
});

test('both sides of a dispute are served with their mark, in answers, packs and hits', async () => {
  const { add, call } = await openEngine();
  await add('Survey', SURVEY);
  await add('Report', '# Kestrel Dam\n\nKestrel Dam was completed in 1989.');
  const { answer } = await call('ask', { question: 'Was Kestrel Dam completed in 1987?' });
  for (const year of [1987, 1989]) expect(answer).toContain(`${year}. (sources disagree)`);
  for (const budget of [40, 60, 80, 500]) {
    const { items } = await call('context', { goal: 'completed in 1987', budget });
    const sides = items.filter(({ text }) => /198\d/.test(text)).map(({ mark }) => mark);
    expect(budget < 500 ? [[], ['disputed', 'disputed']] : [['disputed', 'disputed']]).toContainEqual(sides);
  }
  const { hits } = await call('search', { query: '1989', kind: 'source' });
  expect(hits).toMatchObject([{ mark: 'disputed' }]);
});

test('a saved answer cites the original, is no second source, and can be undone', async () => {
  const { add, call, claims, disk } = await openEngine(NOTES);
  const { source } = await add('Weir', '# Orm Weir\n\nOrm Weir is a stone weir. Orm Weir spans 40 metres.');
  const [original] = (await claims()).filter(({ text }) => text.includes('40 metres'));
  const question = 'How many metres does Orm Weir span?';
  const { path, change } = await call('save_answer', { question });
  expect(await claims(path)).toMatchObject([
    { text: original.text, evidence: [{ source, quote: original.evidence[0].quote }] },
  ]);
  expect((await claims(original.page)).find(({ id }) => id === original.id).confidence).toBe(original.confidence);
  const { items } = await call('context', { goal: question, budget: 2000 });
  expect(items.map((item) => item.path)).not.toContain(path);
  await call('undo', { change });
  expect(disk.has(path)).toBe(false);

  const fromNote = await call('save_answer', { question: 'How tall is Kestrel Dam?' });
  const [{ evidence }] = await claims(fromNote.path);
  expect(await call('show_evidence', evidence[0])).toMatchObject({
    found: true,
    match: 'Kestrel Dam stands 74 metres high.',
  });
  await expect(call('save_answer', { question: 'Who painted it?' })).rejects.toMatchObject({ code: 'nothing_to_save' });
});

test("ROUTING.md narrows the search, keeps its author's lines, and follows new pages", async () => {
  const own = '## Finance\n\n- [[b]]\n\n## Rivers\n\n- a\n';
  const files = {
    'a.md': 'The bank collapsed in spring.',
    'b.md': 'The bank collapsed in autumn.',
    'c.md': 'See [[a]].',
  };
  const { add, call, disk } = await openEngine({ ...files, 'ROUTING.md': own });
  const first = async (goal) => (await call('context', { goal, budget: 500 })).items[0].path;
  expect([await first('finance: the bank collapse'), await first('rivers: the bank collapse')]).toEqual([
    'b.md',
    'a.md',
  ]);
  await call('update_routing');
  expect(disk.read('ROUTING.md').startsWith(own)).toBe(true);
  expect((await call('search', { query: '', branch: 'Rivers' })).hits.map(({ path }) => path)).toEqual([
    'a.md',
    'c.md',
  ]);
  await add('Survey', SURVEY);
  expect(disk.read('ROUTING.md')).toContain('[[kestrel-dam|Kestrel Dam]]');
});

test("purpose.md breaks a tie towards the wiki's subject", async () => {
  const files = { 'a.md': 'Mercury is dense metal.', 'b.md': 'Mercury is dense planet.' };
  for (const [purpose, path] of [
    ['Every planet.', 'b.md'],
    ['Every metal.', 'a.md'],
  ]) {
    const { call } = await openEngine({ ...files, 'wiki/purpose.md': purpose });
    expect((await call('context', { goal: 'mercury', budget: 500 })).items[0].path).toBe(path);
  }
});

test('a question spans other wikis only if the user picks them', async () => {
  const other = await openEngine({ 'Orm.md': 'The Orm rises at Lake Sel.' });
  const { call } = await openEngine(NOTES);
  const question = 'How tall is Kestrel Dam, and where does the Orm rise?';
  expect((await call('ask', { question })).answer).not.toContain('Lake Sel');
  const { citations } = await call('ask', { question, wikis: [other.disk.root] });
  expect(citations).toMatchObject([
    { source: 'Kestrel Dam.md', wiki: undefined },
    { source: 'Orm.md', wiki: other.folder.name },
  ]);
  await expect(call('ask', { question, wikis: [other.disk.root] }, 'agent')).rejects.toMatchObject({
    code: 'forbidden',
  });
});

test("suggestions follow the wiki's state", async () => {
  const texts = async (files) =>
    (await (await openEngine(files)).call('suggest_next')).suggestions.map(({ text }) => text);
  expect(await texts({})).toEqual(['Add a first source']);
  expect(await texts(NOTES)).toEqual(expect.arrayContaining(['What is stale?', 'Tell me about Ada Voss']));
});

test('a dispute whose wording the judge refuses is quoted instead, so neither side is lost', async () => {
  const { add, call, useModel } = await openEngine();
  await add('Survey', SURVEY);
  await add('Report', '# Kestrel Dam\n\nKestrel Dam was completed in 1989.');
  (await useModel()).behave = ({ stage, user }) => {
    const cited = [...user.matchAll(/^(\[\d+\]).*disputed/gm)].map(([, number]) => number).join('');
    // Model-written: a strong model's reply to this prompt.
    const text = `Sources disagree on when Kestrel Dam was completed: one says 1987 and another says 1989 ${cited}.\nNOT IN THE WIKI: Who is the chief engineer of Kestrel Dam?`;
    return { text: stage === 'answer' ? text : '{"supported":[]}' };
  };
  const answer = await call('ask', { question: 'When was Kestrel Dam completed, and who is its chief engineer?' });
  expect(answer.sentences).toMatchObject([{ mark: 'disputed' }, { mark: 'disputed' }]);
  expect(answer.unanswered).toEqual(['who is its chief engineer (Kestrel Dam)?']);
});

test("a note's properties are evidence, and another tool's citation ends a sentence", async () => {
  const { call } = await openEngine({
    'Blade Runner.md': '---\ndirector:\n  - "[[Ridley Scott]]"\nyear: 1982\n---\n![[Movies.base]]\n',
    'Dam.md': 'The dam is 74 metres high.^[survey.pdf:2-3] The lake freezes.\n',
  });
  expect((await call('search', { query: 'ridley' })).hits[0].snippet).toBe('director: Ridley Scott year: 1982');
  const { citations } = await call('ask', { question: 'Who is the director of Blade Runner?' });
  expect(await call('show_evidence', citations[0])).toMatchObject({
    found: true,
    match: expect.stringContaining('Scott'),
  });
  expect((await call('ask', { question: 'How high is the dam?' })).answer).toBe('The dam is 74 metres high. [1]');
});

test('claims that the user kept side by side are answered together, each with its scope', async () => {
  const { add, call } = await openEngine();
  await add('Survey', SURVEY);
  await add('Report', '# Kestrel Dam\n\nKestrel Dam was completed in 1989.');
  const [{ id }] = (await call('list_disputes')).disputes;
  await call('resolve_dispute', { id, outcome: 'scope', scopes: ['the wall', 'the gates'] });
  const { answer } = await call('ask', { question: 'Was Kestrel Dam completed in 1987?' });
  expect(answer).toMatch(/1987\. \(scope: the wall\).*1989\. \(scope: the gates\)/s);
});
