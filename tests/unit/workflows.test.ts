import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { transitionsOf } from '../../src/engine/trust/lifecycle';
import { ANOTHER_WAY } from '../../src/engine/workflows/gate';
import { WORKFLOWS } from '../../src/engine/workflows/registry';
import { inventedCitations } from '../support/invariants';
import { numbered } from '../support/stand-in-model';
import { addAll, BRIDGE, DAM, isStep, MILL, RIVALS, SOURCES, step, warnOfMill } from '../support/workflows';
import { attendedEngine, disputedEngine, isDiff } from './workflow-engine';

const RESOLVER = 'contradiction-resolver';

async function warnedEngine({ restated = true } = {}) {
  const engine = await attendedEngine();
  if (!restated) await engine.add('Holm Mill', SOURCES['Holm Mill']);
  const model = await engine.useModel();
  if (restated) await engine.add('Holm Mill', SOURCES['Holm Mill']);
  await warnOfMill(engine.call, model);
  expect(engine.disk.read(MILL)).toContain('withheld: true');
  return { ...engine, model };
}

test('with no model and no better side, the resolver keeps both statements, each with its source', async () => {
  const { run, disk, call, session } = await disputedEngine();
  expect(await run(RESOLVER, { kind: 'adversarial' })).toMatchObject({ status: 'completed', changes: [] });
  expect((await run(RESOLVER, { kind: 'source-conflict' })).summary).toMatch(/contradicted: 0.*disputes: 0$/);
  expect(disk.read(DAM)).toMatch(/1987.*according to Kestrel Dam[^]*1989.*according to Board Report/);
  expect((await call('list_changes')).changes[0].reason).toBe('Resolve Tarn Bridge (strategy: rewrite)');
  expect(transitionsOf(session.wiki.db, DAM).at(-1)).toMatchObject({
    to: 'active',
    reason: expect.stringContaining('strategy: rewrite'),
  });
});

test('"try another way" goes through all four strategies, and then says what a person must decide', async () => {
  const { run, user, disk } = await disputedEngine();
  const before = disk.snapshot();
  user.answer = (approval) => (isDiff(approval) ? ANOTHER_WAY : 'approve');
  const { status, summary } = await run(RESOLVER, { page: 'Kestrel Dam' });
  expect(status).toBe('partial');
  expect(summary.match(/(?<=Tried )[^:]+/g)).toEqual([
    'rewrite',
    'web search',
    'forced re-ingest',
    'cross-page resolution',
  ]);
  expect(summary).toMatch(/Decide which is right: “.*1987.” \(Kestrel Dam\) or “.*1989.” \(Board Report\)/);
  expect(user.asked.filter(isDiff)).toHaveLength(2);
  expect(disk.snapshot()).toEqual(before);
});

test('a web source that agrees with one side settles the dispute, by the strategy that history names', async () => {
  const { run, user, call, useWeb, claims } = await disputedEngine();
  const web = await useWeb({ archive: `# County archive\n\n${RIVALS['Board Report']}` });
  user.answer = ({ title }) => (title.includes('strategy: rewrite') ? ANOTHER_WAY : 'approve');
  expect((await run(RESOLVER, { page: DAM })).summary).toContain('Kestrel Dam: done (web search)');
  expect(web.requested).toEqual([expect.stringMatching(/^\/search\?q=Kestrel\+Dam\+was\+completed/), '/archive']);
  expect((await claims(DAM)).filter(({ superseded }) => superseded)).toMatchObject([
    { text: 'Kestrel Dam was completed in 1987.' },
  ]);
  expect((await call('list_changes')).changes[0].reason).toBe('Resolve Kestrel Dam (strategy: web search)');
});

/** A page written by hand, whose one sentence cites a note. */
function citingPage(sentence: string) {
  const page = `# Valley\n\n${sentence}[^abc123]\n\n[^abc123]: “${sentence}” — [Diary](../diary.md "L1-1 00000000")\n`;
  return { 'wiki/valley.md': page, 'diary.md': `${sentence}\n` };
}

test('cross-page resolution keeps the side that another page supports from another source', async () => {
  const { call, run, user, disk, claims } = await disputedEngine();
  for (const [path, text] of Object.entries(citingPage('Kestrel Dam was completed in 1989.'))) disk.write(path, text);
  await call('settle');
  user.answer = (approval) => (isDiff(approval) && !approval.title.includes('cross-page') ? ANOTHER_WAY : 'approve');
  expect((await run(RESOLVER, { page: DAM })).summary).toContain('done (cross-page resolution)');
  expect((await claims(DAM)).filter(({ superseded }) => superseded)).toMatchObject([
    { text: 'Kestrel Dam was completed in 1987.' },
  ]);
});

test('a page that was marked contradicted by hand, with nothing against it, is promoted', async () => {
  const { run, add, disk } = await attendedEngine();
  await add('Holm Mill', SOURCES['Holm Mill']);
  disk.edit(MILL, (text) => text.replace('status: active', 'status: contradicted'));
  expect((await run(RESOLVER)).summary).toMatch(/^1 of 1 done[^]*active: 1, contradicted: 0/);
});

test('a sentence that both merged pages have is kept once, with the evidence of both', async () => {
  const { add, call, disk, claims } = await attendedEngine();
  await add('Holm Mill', SOURCES['Holm Mill']);
  for (const [path, text] of Object.entries(citingPage('The wheel is made of oak.'))) disk.write(path, text);
  await call('settle');
  await call('merge_pages', { from: MILL, into: 'Valley' });
  expect((await claims()).filter(({ text }) => text.includes('oak'))).toMatchObject([
    { id: 'abc123', evidence: [{ source: 'diary.md' }, { source: 'sources/Holm Mill.md' }] },
  ]);
  expect(await claims('wiki/valley.md')).toHaveLength(4);
});

test("a scheduled re-ingest pays for its compile, and the page changes once the inbox's diff is approved", async () => {
  const { add, call, disk, user, reopen, finished, useModel } = await attendedEngine();
  await add('Tarn Bridge', SOURCES['Tarn Bridge']);
  await useModel();
  await call('set_schedule', { workflow: 'reingest-stale', every: 'hour' });
  disk.edit('sources/Tarn Bridge.md', (text) => text.replace('120', '125'));
  user.hoursAhead = 2;
  await reopen();
  expect((await finished((await call('list_runs')).runs[0].id)).tokens).toBeGreaterThan(0);
  await call('settle');
  expect(disk.read(BRIDGE)).toContain('120 metres');
  const [{ id, fingerprint, overwrites }] = (await call('review_inbox')).proposals;
  expect(overwrites).toBe(false);
  await call('accept_proposal', { id, fingerprint });
  await call('settle');
  expect(disk.read(BRIDGE)).toMatch(/status: active[^]*125 metres/);
});

test('a rewrite that fails the check or the judge is never shown, and the quotation is offered instead', async () => {
  const { run, user, disk, model } = await warnedEngine();
  const attempts = ['The wheel is made of oak from 1640.', 'Oak is made of the wheel.'];
  model.behave = (asked) => {
    if (asked.stage === 'judge') return '{"supported":[]}';
    return attempts[0] ? step('rewrite', 1, attempts.shift()) : step('finish');
  };
  expect((await run(RESOLVER)).status).toBe('completed');
  expect(model.asked.filter(isStep)[2].user).toMatch(/The check refused it: .*1640[^]*The judge did not/);
  expect(JSON.stringify(user.asked)).not.toMatch(/from 1640|Oak is made/);
  expect(disk.read(MILL)).toContain('The wheel is made of oak.[^');
  expect(disk.read(MILL)).not.toMatch(/withheld|warnings/);
});

test('a forced re-ingest does not wash the warnings off claims that come back in the same words', async () => {
  const { run, user, disk, call } = await warnedEngine({ restated: false });
  await call('set_model', { provider: 'none' });
  user.answer = ({ title }) => (title.includes('cross-page') ? 'decline' : 'approve');
  expect((await run(RESOLVER)).changes).toHaveLength(1);
  expect(disk.read(MILL)).toMatch(/status: contradicted[^]*withheld: true/);
});

test('a stale source that is missing is reported, and the others are still re-ingested', async () => {
  const { run, disk, call } = await attendedEngine();
  await addAll(call, SOURCES);
  rmSync(disk.path('sources/Kestrel Dam.md'));
  disk.edit('sources/Tarn Bridge.md', (text) => text.replace('120', '125'));
  disk.edit(MILL, (text) => text.replace('status: active', 'status: stale'));
  await call('settle');
  const { status, summary } = await run('reingest-stale');
  expect(status).toBe('partial');
  expect(summary).toMatch(
    /Put the file back[^]*Kestrel Dam is stale[^]*Tarn Bridge is active.*\n- Holm Mill is active/,
  );
  expect(disk.read(BRIDGE)).toContain('125 metres');
  expect(disk.read(DAM)).toContain('1987');
});

test("merging keeps evidence, aliases, links and a person's text, and undoing it restores the bytes", async () => {
  const { add, call, disk, claims } = await attendedEngine({ 'notes.md': 'See [[tarn-bridge]].\n' });
  await addAll(call, SOURCES);
  await add('Road Atlas', RIVALS['Road Atlas']);
  disk.edit(
    BRIDGE,
    (text) => `${text.replace('---\n', '---\nrating: 5\n')}\n## Visit\n\nI walked it.[^1]\n\n[^1]: In May.\n`,
  );
  disk.edit(DAM, (text) => `${text}\nToo windy.[^1]\n\n[^1]: In March.\n`);
  await call('settle');
  const factsOf = (all) =>
    all.map(({ id, text, kind, disputed, evidence }) => [id, text, kind, disputed, evidence].join()).sort();
  const [before, facts] = [disk.snapshot(), factsOf(await claims())];

  const { change } = await call('merge_pages', { from: 'Tarn Bridge', into: DAM });
  expect(factsOf(await claims())).toEqual(facts);
  expect(disk.has(BRIDGE)).toBe(false);
  expect(disk.read(DAM)).toMatch(/aliases: \[Tarn Bridge\][^]*status: contradicted[^]*rating: 5/);
  expect(disk.read(DAM)).toMatch(/## Visit\n\nI walked it\.\[\^1-tarnbridge\]\n\n\[\^1-tarnbridge\]: In May\./);
  expect(disk.read('notes.md')).toContain('[[kestrel-dam');
  expect(inventedCitations(disk)).toEqual([]);
  await call('undo', { change });
  expect(disk.snapshot()).toEqual(before);
  await expect(call('merge_pages', { from: DAM, into: DAM })).rejects.toMatchObject({ code: 'invalid_arguments' });
});

test("scaffold takes a model's categories and purpose, keeps a person's text, and has nothing to do twice", async () => {
  const { run, call, disk, useModel } = await attendedEngine({ 'AGENTS.md': 'Answer in Welsh.\n' });
  await addAll(call, SOURCES);
  (await useModel()).behave = ({ system }) =>
    system.includes('categorise')
      ? step('categorise', 0, 'Mills: 1; Crossings: 2, 3')
      : step('set_purpose', 0, 'Old <b>structures</b>.');
  expect((await run('scaffold')).summary).toMatch(/^4 of 4 done/);
  expect(disk.read('wiki/index.md')).toMatch(/## Crossings\n\n.*Kestrel.*\n.*Tarn.*\n\n## Mills/);
  expect(disk.read('wiki/purpose.md')).toContain('Old \\<b>structures\\</b>.');
  expect(disk.read('AGENTS.md')).toMatch(/^Answer in Welsh\.\n[^]*# Working in this wiki/);
  expect((await run('scaffold')).summary).toMatch(/^There was nothing to do/);
});

test('decay lowers the confidence of a page whose sources have aged, and of no other', async () => {
  const { run, call, disk, user } = await attendedEngine();
  await addAll(call, { 'Holm Mill': SOURCES['Holm Mill'], Copy: `## Holm Mill\n\n${SOURCES['Holm Mill']}` });
  await addAll(call, { 'Tarn Bridge': SOURCES['Tarn Bridge'] });
  expect(disk.read(MILL)).toContain('confidence: high');
  expect((await run('decay')).changes).toEqual([]);
  user.hoursAhead = 30 * 365 * 24;
  await run('decay');
  expect(user.asked.at(-1)!.edits).toMatchObject([{ path: MILL }]);
  expect(disk.read(MILL)).toContain('confidence: medium');
});

test('a model chooses the page for a broken link, and applies a correction that passes both gates', async () => {
  const { run, say, call, disk, useModel } = await attendedEngine({ 'notes.md': 'We crossed [[the old arch]].\n' });
  await addAll(call, SOURCES);
  (await useModel()).behave = (asked) => {
    if (!isStep(asked)) return undefined;
    const [bridge] = numbered(asked.user).find(([, text]) => text.startsWith('Tarn Bridge:')) ?? [];
    return bridge ? step('relink', bridge) : step('rewrite', 1, 'The wheel is oak.');
  };
  await run('broken-links');
  expect(disk.read('notes.md')).toBe('We crossed [[tarn-bridge|the old arch]].\n');
  expect(await say('Correct Holm Mill: shorten the part on the oak wheel')).toMatchObject({ status: 'completed' });
  expect(disk.read(MILL)).toContain('The wheel is oak.[^');
});

test('chat starts what a message asks for, and nothing for a question', async () => {
  const { call, user, finished } = await disputedEngine();
  user.answer = () => 'decline';
  const routed = async (message: string) => {
    const { run, workflow } = await call('route_request', { message });
    const { page, kind, text } = run ? (await finished(run)).request : ({} as any);
    return [workflow, page, kind, workflow === 'research-gap' && text].filter(Boolean).join(' ');
  };
  const expected = {
    'Re-ingest the stale pages': 'reingest-stale',
    'Re-ingest 2 stale pages': 'reingest-stale',
    'Could you lint the wiki, please?': 'lint-report',
    'lint the Kestrel Dam page': `lint-report ${DAM}`,
    'Run lint on Tarn Bridge': `lint-report ${BRIDGE}`,
    'Resolve 1 contradicted page': RESOLVER,
    'resolve the source conflicts on Kestrel Dam.': `${RESOLVER} ${DAM} source-conflict`,
    'Fix adversarial warnings': `${RESOLVER} adversarial`,
    'Run merge-duplicates': 'merge-duplicates',
    'fix the broken links in my wiki': 'broken-links',
    'Check content health': 'content-health',
    'Research: who built the mill?': 'research-gap who built the mill',
    'Ingest https://example.org/dams into the wiki': 'ingest',
    'Mark Kestrel Dam as draft': 'set-status',
    'Lint the wiki every week': 'schedule',
    'On Kestrel Dam, change "1987" to "1988"': `correct-page ${DAM}`,
    'What does lint do?': '',
    'How do I resolve contradictions?': '',
    'Broken links?': '',
    'Should I archive Kestrel Dam': '',
    "Don't archive Kestrel Dam": '',
    'Archive of the county': '',
    'Add two and two': '',
    'Lint traps in dryers': '',
    'The board inspects the dam every day': '',
    'Research on spillways': '',
    'In Kestrel Dam, what is corroded?': '',
  };
  const actual = {};
  for (const message of Object.keys(expected)) actual[message] = await routed(message);
  expect(actual).toEqual(expected);
});

test('chat ingests, corrects, archives and schedules, each behind the gate', async () => {
  const { say, call, disk, user } = await attendedEngine({
    'sources/mill.md': `# Holm Mill\n\n${SOURCES['Holm Mill']}`,
  });
  await say('Ingest mill.md');
  await say('Correct Holm Mill: change "oak" to "elm"');
  expect(user.asked.at(-1)!.detail).toContain('The quotes do not support this');
  await say('Archive Holm Mill');
  expect(disk.read(MILL)).toMatch(/status: archived[^]*made of elm/);
  expect(user.asked.filter(isDiff)).toHaveLength(3);
  await say('Schedule a weekly lint');
  expect(await call('list_schedules')).toMatchObject({ schedules: [{ workflow: 'lint-report', every: 'week' }] });
  await say('Stop the weekly lint');
  expect(await call('list_schedules')).toEqual({ schedules: [] });
});

test('a schedule that fell due catches up once, asks nothing, and leaves one proposal for each fault', async () => {
  const { call, user, reopen, finished, disk } = await disputedEngine();
  await call('set_schedule', { workflow: RESOLVER, every: 'day' });
  const before = disk.snapshot();
  for (const [days, count] of [
    [0, 0],
    [5, 1],
    [5, 1],
    [7, 2],
  ]) {
    user.hoursAhead = days * 24;
    await reopen();
    const { runs } = await call('list_runs');
    expect(runs).toHaveLength(count);
    if (runs[0]) expect((await finished(runs[0].id)).summary).toContain('waits in the review inbox');
  }
  expect(user.asked).toEqual([]);
  expect(disk.snapshot()).toEqual(before);
  expect((await call('review_inbox')).proposals).toHaveLength(2);
  await reopen({ wipe: true });
  expect(await call('list_schedules')).toEqual({ schedules: [] });
});

test('unattended mends of one sentence wait as one proposal, so that neither takes the other back', async () => {
  const { call, user, reopen, finished, disk } = await attendedEngine({
    'notes/walk.md': 'We passed [[Holm Mil]] and [[Nowhere]].\n',
    'notes/Holm Mill.md': 'It grinds oats.\n',
  });
  await call('set_schedule', { workflow: 'broken-links', every: 'day' });
  for (const days of [2, 4]) {
    user.hoursAhead = days * 24;
    await reopen();
    await finished((await call('list_runs')).runs[0].id);
  }
  const { proposals } = await call('review_inbox');
  expect(proposals).toHaveLength(1);
  await call('accept_proposal', proposals[0]);
  expect(disk.read('notes/walk.md')).toBe('We passed [[Holm Mill|Holm Mil]] and Nowhere.\n');
});

test('a scope prices only what the model will do, and what cannot work is refused before it', async () => {
  const { say, add, user, useModel } = await attendedEngine({ 'sources/weir.md': 'The weir is old.' });
  await add('Holm Mill', SOURCES['Holm Mill']);
  await useModel();
  user.answer = () => 'decline';
  expect((await say('Add sources/none.pdf')).summary).toContain('There is no file at sources/none.pdf');
  expect((await say('Research: who built it?')).summary).toContain('Web search is off');
  await say('Correct Holm Mill: change "oak" to "elm"');
  await say('Compile the new sources');
  expect(user.asked.map(({ cost }) => cost?.tokens)).toEqual([0, undefined]);
});

test('an unknown workflow, page or kind is refused by name', async () => {
  const { run } = await attendedEngine();
  await expect(run('tidy')).rejects.toMatchObject({ code: 'not_found', message: expect.stringContaining('scaffold') });
  await expect(run(RESOLVER, { page: 'Nowhere' })).rejects.toMatchObject({ code: 'not_found' });
  await expect(run(RESOLVER, { kind: 'all' })).rejects.toMatchObject({ code: 'invalid_arguments' });
});

test('the workflow in the docs is listed, answers to chat and runs', async () => {
  const { say, call, disk, add, useModel } = await attendedEngine();
  const [, example] = /```ts\n([^]*?)```/.exec(readFileSync('docs/workflows.md', 'utf8'))!;
  const file = resolve(disk.root, '.tag-pages.ts');
  writeFileSync(file, example.replaceAll("from '..", `from '/src/engine/workflows/named/..`));
  WORKFLOWS.set('tag-pages', (await import(file)).workflow);
  onTestFinished(() => void WORKFLOWS.delete('tag-pages'));

  await add('Holm Mill', SOURCES['Holm Mill']);
  (await useModel()).behave = () => step('tag', 2);
  expect((await call('list_workflows', { page: MILL })).workflows).toContainEqual(
    expect.objectContaining({ name: 'tag-pages' }),
  );
  expect(await say('Tag pages')).toMatchObject({ status: 'completed' });
  expect(disk.read(MILL)).toContain('tags: [places]');
});
