import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PROPOSAL } from '../../src/engine/changes/writer';
import { openEngine } from '../support/node-engine';

const PAGE = 'wiki/tarn-mill.md';
const SOURCE = 'sources/Notes.md';
const MILL =
  'Tarn Mill is a water mill. Tarn Mill ground oats until 1952. Its wheel is 6 metres across. The miller kept geese.';

async function mill(settings?: object) {
  const engine = await openEngine();
  if (settings) await engine.call('set_settings', settings);
  await engine.add('Notes', MILL);
  const found = async () => (await engine.call('search', { query: 'oats' })).hits.map(({ path }) => path);
  return { ...engine, found, standing: () => engine.call('page_standing', { page: 'Tarn Mill' }) };
}

const warnings = (...claims: number[]) =>
  JSON.stringify({ warnings: claims.map((claim) => ({ claim, kind: 'overstated', concern: 'Too <b>sure.' })) });

test('a changed or missing source makes its page stale until it is back or recompiled', async () => {
  const { call, disk, standing, claims } = await mill();
  rmSync(disk.path(SOURCE));
  await call('settle');
  expect((await call('health')).stale.count).toBe(4);
  disk.write(SOURCE, MILL);
  await call('settle');
  disk.write(SOURCE, `# Notes\n\n${MILL.replace('1952', '1953')}`);
  await call('settle');
  expect((await call('review_inbox')).sources).toMatchObject([{ path: SOURCE, pages: 1 }]);
  await call('add_source', { path: SOURCE });
  expect((await standing()).transitions.map(({ to, actor }) => `${to} ${actor}`)).toEqual([
    'active user',
    'stale ibid',
    'active ibid',
    'stale ibid',
    'active user',
  ]);
  expect(JSON.stringify(await claims())).not.toContain('1952');
});

test('a status that was edited by hand outlasts a dispute, until it is handed back', async () => {
  const { add, call, disk, standing } = await mill();
  disk.edit(PAGE, (text) => text.replace('status: active', 'status: draft'));
  await call('settle');
  await add('Other', MILL.replace('1952', '1960'));
  expect(await standing()).toMatchObject({ status: 'draft', isPinned: true, disputes: 1 });
  await call('set_status', { page: PAGE, status: 'auto' });
  expect(await standing()).toMatchObject({ status: 'contradicted', isPinned: false });
});

test('a staged page is out of search until it is promoted, and its citations follow it', async () => {
  const { call, disk, found, standing } = await mill({ staging: 'all' });
  expect(await standing()).toMatchObject({ path: 'wiki/candidates/tarn-mill.md', status: 'draft' });
  expect(await found()).toEqual([SOURCE]);
  await call('promote_candidates', { pages: ['Tarn Mill'] });
  expect(await found()).toContain(PAGE);
  expect(disk.read(PAGE)).toMatch(/status: active[\s\S]*\(\.\.\/sources\/Notes\.md /);
  expect(await call('preview_removal', { path: SOURCE })).toMatchObject({ claimsLost: 4, pagesDeleted: [PAGE] });
});

test('with staging for doubtful pages only a thin one waits, and once discarded it does not return', async () => {
  const { add, call, disk } = await mill({ staging: 'doubtful' });
  const { source } = await add('Report', 'Holm Weir is a stone weir.');
  expect((await call('review_inbox')).candidates).toMatchObject([{ title: 'Holm Weir' }]);
  await call('discard_candidates', { pages: ['Holm Weir'] });
  await call('compile', { paths: [source], afresh: true });
  expect(disk.files('wiki').filter((path) => /weir|mill/.test(path))).toEqual([PAGE]);
});

test('three warnings withhold a page from the next search, a failed review lifts none, and dismissing one does', async () => {
  const { call, disk, found, standing, useModel, claims } = await mill();
  const model = await useModel();
  model.behave = () => warnings(1, 2, 2, 99);
  expect(await call('adversarial_review')).toMatchObject({ reviewed: 1, warnings: 2, withheld: [] });
  expect(await call('adversarial_review')).toMatchObject({ reviewed: 0 });

  const [, second, , last] = await claims();
  await call('edit_claim', { id: last.id, text: 'The miller kept some geese.' });
  model.behave = () => warnings(1, 2, 3);
  expect(await call('adversarial_review')).toMatchObject({ withheld: [PAGE] });
  expect(await found()).not.toContain(PAGE);
  expect(disk.read(PAGE)).toMatch(/status: contradicted[\s\S]*withheld: true/);
  expect(disk.read(PAGE)).toMatch(/lint_warnings:\n.*claim: .*\n.*overstated\n.*concern: Too b sure\./);

  await call('edit_claim', { id: last.id, text: 'The miller kept the geese.' });
  model.behave = () => 'Looks fine to me!';
  expect(await call('adversarial_review')).toMatchObject({ reviewed: 0, withheld: [PAGE], failed: [{ page: PAGE }] });
  expect((await call('review_inbox')).unreviewed).toHaveLength(1);

  await call('dismiss_warning', { claim: second.id });
  expect(await standing()).toMatchObject({ status: 'active', withheld: false });
  expect(await found()).toContain(PAGE);
});

test('compiling a withheld page afresh does not open the gate', async () => {
  const { call, standing, useModel } = await mill();
  (await useModel()).behave = () => warnings(1, 2, 3);
  await call('adversarial_review');
  await call('compile', { paths: [SOURCE], afresh: true, quoteMode: true });
  expect(await standing()).toMatchObject({ status: 'contradicted', withheld: true });
});

test('the audit asks once about a reworded claim, and its verdict survives a wiped cache', async () => {
  const { call, claims, useModel, reopen } = await mill();
  const { id, confidence } = (await claims())[1];
  await call('edit_claim', { id, text: 'Until 1952, Tarn Mill ground oats.' });
  const model = await useModel();
  model.behave = () => '{"supported":[]}';
  expect(await call('audit_faithfulness')).toMatchObject({ verbatim: 3, judged: 1, unsupported: [{ id }] });
  await reopen({ wipe: true });
  expect(await call('audit_faithfulness')).toMatchObject({ cached: 1, judged: 0, unsupported: [{ id }] });
  expect(model.asked).toHaveLength(1);
  expect((await claims())[1].confidence).toBeLessThan(confidence);
  expect((await call('lint')).findings).toMatchObject([{ rule: 'unsupported-claim', claim: id }]);
});

test('a claim that was deleted by hand is listed, and can be restored', async () => {
  const { call, disk, claims } = await mill();
  disk.edit(PAGE, (text) => text.replace(/ The miller kept geese\.\[\^\w+\]/, ''));
  await call('settle');
  const [deleted] = (await call('list_deleted_claims')).claims;
  await call('restore_claim', { id: deleted.id });
  expect((await claims()).at(-1)).toMatchObject({ id: deleted.id, text: 'The miller kept geese.', kind: 'quoted' });
  expect(disk.read(PAGE).match(/“The miller/g)).toHaveLength(1);
});

test('a proposal is written only as it was last shown, and one that names a hidden file only rejected', async () => {
  const { call, disk, session } = await mill();
  const before = disk.read(PAGE);
  const propose = (path: string, after: string) =>
    session.wiki.records.add(PROPOSAL, {
      reason: 'Tidy',
      actor: 'agent',
      edits: [{ path, before, after }],
      moves: [],
      events: [],
      undoes: [],
      completes: [],
    });
  await propose(PAGE, before.replace('tags: []', 'tags: [mill]'));
  await propose('.git/config', 'x');
  const shown = async () => (await call('review_inbox')).proposals.find(({ problem }) => !problem);
  const early = await shown();
  disk.edit(PAGE, (text) => `${text}\nMine.\n`);
  await expect(call('accept_proposal', early)).rejects.toMatchObject({ code: 'changed_meanwhile' });
  await call('accept_proposal', await shown());
  expect(disk.read(PAGE)).toMatch(/tags: \[mill\][\s\S]*Mine\./);
  const [hidden] = (await call('review_inbox')).proposals;
  await expect(call('accept_proposal', hidden)).rejects.toMatchObject({ code: 'invalid_path' });
});

test('a review question is not asked again until its interval has passed', async () => {
  let days = 0;
  const { add, call } = await openEngine({}, { now: () => new Date(Date.UTC(2030, 0, 1 + days)) });
  await add('Notes', MILL);
  const due = async () => (await call('resurface', { count: 10 })).questions.find(({ answer }) => answer === '1952');
  const { claim, question } = await due();
  expect(question).toBe('Tarn Mill ground oats until _____.');
  await call('record_recall', { claim, remembered: true });
  days = 2;
  expect(await due()).toBeUndefined();
  days = 3;
  expect(await due()).toMatchObject({ claim });
});

test('discovery finds an unanswered question, a name with no page, and the two pages that it joins', async () => {
  const { add, call } = await openEngine();
  await add('Survey', 'Tarn Mill is a water mill. It was designed by Ada Lorne.');
  await add('Report', 'Holm Weir is a stone weir. The engineer Ada Lorne rebuilt it.');
  await call('chat', { message: 'Who painted the chapel ceiling?', conversation: 'first' });
  expect(await call('discover')).toMatchObject({
    gaps: [
      { kind: 'unanswered', subject: 'Who painted the chapel ceiling?' },
      { kind: 'missing-page', subject: 'Ada Lorne' },
    ],
    bridges: [{ pages: [{ title: 'Holm Weir' }, { title: 'Tarn Mill' }], shared: ['Ada Lorne'] }],
  });
});

test('the red team changes no page, and consensus shows what only one model says', async () => {
  const { call, disk, useModel } = await mill();
  const before = disk.snapshot();
  const model = await useModel();
  model.behave = ({ stage, user, body }) => {
    if (stage === 'red_team')
      return '{"challenges":[{"claim":2,"objection":"One source.","test":"Ledgers."},{"claim":9,"objection":"x","test":""}]}';
    if (stage !== 'answer') return undefined;
    const cited = `Tarn Mill ground oats until 1952 [${/\[(\d+)\].*1952/.exec(user)![1]}].`;
    return body.model === 'other' ? `${cited} It burned in 1960 [1].` : cited;
  };
  expect(await call('red_team')).toMatchObject({ examined: 4, challenges: [{ objection: 'One source.' }] });
  const question = 'Until when did Tarn Mill grind oats?';
  await expect(call('consensus', { question })).rejects.toMatchObject({ code: 'too_few_models' });
  expect(
    await call('consensus', {
      question,
      models: [{ provider: 'openai-compatible', baseUrl: model.url, model: 'other' }],
    }),
  ).toMatchObject({
    agreed: [{ text: 'Tarn Mill ground oats until 1952.', isSupported: true }],
    differing: [{ text: 'It burned in 1960.', models: [expect.stringContaining('other')], isSupported: false }],
  });
  expect(disk.snapshot()).toEqual(before);
  const purposes = (await call('audit_log', { view: 'costs' })).rows.map((row) => row.Purpose);
  expect(new Set(purposes)).toEqual(new Set(['consensus', 'red-team']));
  for (const view of ['ingests', 'events', 'citations'])
    expect((await call('audit_log', { view, filter: view === 'events' ? 'active' : 'notes.md' })).rows).not.toEqual([]);
});

test('once the user asks for it, a compile is followed by a review', async () => {
  const { add, call, useModel } = await openEngine();
  (await useModel()).behave = ({ stage }) => (stage === 'adversarial' ? warnings(1) : undefined);
  await call('set_auto_review', { enabled: true });
  await add('Notes', MILL);
  await expect.poll(async () => (await call('review_count')).count, { timeout: 20_000 }).toBe(1);
});
