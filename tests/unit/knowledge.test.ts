import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inertProse } from '../../src/engine/knowledge/notes';
import { parsePage } from '../../src/engine/markdown/page';
import { estimateTokens } from '../../src/engine/text/tokens';
import { GUIDE, REPORT, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

const QUEUE = `# Message queue

The message queue carries billing events between services. The message queue redelivers a message 5 times before it drops it. Each consumer of the message queue acknowledges a message after it has stored it.
`;
const RABBIT = {
  title: 'Use RabbitMQ for the message queue',
  status: 'accepted',
  context: 'Billing events were lost under load.',
  decision: 'All services publish through RabbitMQ.',
  consequences: '- One more server to run\n- Retries come free',
};
const NYGARD =
  '# 1. Keep logs\r\n\r\nDate: 2020-02-03\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Context\r\n\r\nFaults are *rare*.\r\n\r\n## Decision\r\n\r\nWe keep logs.\r\n\r\n## Consequences\r\n\r\nDisks fill.\r\n';
const madr = (title, header = '') =>
  `# ${title}\n\n${header}## Context and Problem Statement\n\nWhich?\n\n## Decision Outcome\n\nChosen option: this.\n`;

test('context for a task brings the decision and the annotation along with the claims, within any budget', async () => {
  const { add, call } = await openEngine();
  await add('Message queue', QUEUE);
  await add('Guide', GUIDE);
  const decision = await call('record_decision', RABBIT);
  await call('record_decision', { title: 'Add a dark theme', decision: 'We add a dark theme.' });
  const summary = 'How rejected deliveries are republished to another exchange.';
  const note = await call('annotate_url', { url: 'https://broker.test/dlx', summary, pages: ['Message queue'] });
  await call('annotate_url', { url: 'https://fonts.test/', summary: 'Serif faces.' });

  const { markdown, knowledge, intent } = await call('context', { goal: 'add a dead letter queue', budget: 1000 });
  expect([intent, ...knowledge.map(({ path }) => path)]).toEqual(['implement', decision.path, note.path]);
  for (const words of [RABBIT.decision, 'accepted', 'https://broker.test/dlx', summary, 'redelivers a message 5 times'])
    expect(markdown.split(words), words).toHaveLength(2);

  for (const budget of [1, 30, 80, 150, 250]) {
    const pack = await call('context', { goal: 'add a dead letter queue', budget });
    expect(estimateTokens(pack.markdown)).toBeLessThanOrEqual(budget);
    expect([...pack.knowledge, ...pack.omitted].map(({ path }) => path)).toContain(decision.path);
  }
  const debugging = await call('context', { goal: 'message queue', intent: 'debug' });
  expect(debugging.knowledge[0].kind).toBe('annotation');
});

test('context finds a note by the entity that it names, and explains the path between two topics', async () => {
  const { call } = await openEngine({
    'a.md': '# Alder\n\nSee [[b]].',
    'b.md': '# Birch\n\nA tree.',
    'c.md': '# Cedar\n\nSee [[b]].',
    'd.md': '# Date\n\nAlone.',
  });
  const { path } = await call('annotate_url', {
    url: 'https://pay.test/keys',
    summary: 'Retry safely.',
    entities: ['src/billing.ts:charge'],
  });
  for (const request of [{ goal: 'fix src/billing.ts' }, { goal: 'double payments', entity: 'src/billing.ts:charge' }])
    expect((await call('context', request)).knowledge).toMatchObject([{ path }]);
  const all = await call('list_entities');
  for (const [offset, entity] of all.entities.entries())
    expect(await call('list_entities', { offset, limit: 1 })).toEqual({
      entities: [entity],
      total: all.entities.length,
    });
  expect(all.entities).toMatchObject([{ name: 'src/billing.ts:charge', annotations: [path] }]);

  expect((await call('context', { goal: 'Alder', to: 'Cedar' })).path.map(({ title }) => title)).toEqual([
    'Alder',
    'Birch',
    'Cedar',
  ]);
  expect((await call('context', { goal: 'Alder', to: 'Date' })).markdown).toContain('No chain of links');
});

test('MADR and Nygard records are recognised anywhere, and templates and other notes are not', async () => {
  const { call } = await openEngine({
    'doc/adr/0001-logs.md': NYGARD,
    'x/old.md': madr('Old style', '* Status: superseded by [logs](../doc/adr/0001-logs.md)\n* Date: 2019-01-01\n\n'),
    'x/0002-use-template-engine.md': `---\nstatus: On hold\n---\n${madr('Use a template engine')}`,
    'x/plain.md': `${madr('No status')}\n\`\`\`\nstatus: rejected\n\`\`\`\n`,
    'x/adr-template.md': madr('Title'),
    'x/blank.md': madr('{short title}'),
    'x/essay.md': '# Essay\n\n## Decision theory\n\nChoices.\n\n## Context\n\nMuch.\n',
  });
  expect((await call('list_decisions')).decisions).toMatchObject([
    { title: '1. Keep logs', status: 'accepted', date: '2020-02-03', decision: 'We keep logs.' },
    { title: 'Use a template engine', status: 'on hold' },
    { title: 'Old style', status: 'superseded', supersededBy: ['doc/adr/0001-logs.md'] },
    { title: 'No status', status: 'unspecified' },
  ]);
  expect((await call('list_decisions', { status: 'Accepted' })).decisions).toHaveLength(1);
  await call('update_decision', { path: 'x/old.md', status: 'deprecated' });
  expect((await call('list_decisions', { status: 'deprecated' })).decisions).toHaveLength(1);
});

test("supersession links both ways, edits another's record in its own style, and is undone whole", async () => {
  const { call, disk } = await openEngine({ 'adr/1.md': NYGARD });
  const { path, change } = await call('record_decision', { ...RABBIT, supersedes: 'adr/1.md' });
  expect(path).toBe('wiki/decisions/0001-use-rabbitmq-for-the-message-queue.md');
  expect(disk.read('adr/1.md')).toBe(
    NYGARD.replace('Accepted', `Superseded\r\n\r\nSuperseded by [${RABBIT.title}](../${path}).`),
  );
  expect((await call('list_decisions')).decisions).toMatchObject([
    { status: 'superseded', supersededBy: [path] },
    { status: 'accepted', supersedes: ['adr/1.md'], consequences: 'One more server to run\nRetries come free' },
  ]);
  expect((await call('context', { goal: 'keep logs' })).knowledge.map((entry) => entry.path)).toEqual([
    path,
    'adr/1.md',
  ]);
  await expect(call('update_decision', { path: 'adr/1.md', supersedes: path })).rejects.toMatchObject({
    code: 'invalid_arguments',
  });
  await call('undo', { change });
  expect([disk.read('adr/1.md'), disk.has(path)]).toEqual([NYGARD, false]);
});

test('an update changes only the fields that it is given', async () => {
  const { call, disk } = await openEngine();
  const { path } = await call('record_decision', RABBIT);
  disk.edit(path, (text) => `${text}\n### My aside\n\nKeep **this**.\n`);
  const before = disk.read(path);
  await call('update_decision', { path, consequences: 'None.' });
  expect(disk.read(path)).toBe(before.replace(RABBIT.consequences, 'None.'));
  expect((await call('record_decision', RABBIT)).path).toContain('0002-');
});

test('a decision is flagged while a claim that it rests on is disputed', async () => {
  const { add, call, claims, disk } = await openEngine();
  await add('Field Survey', SURVEY);
  const claim = (await claims()).find(({ text }) => text.includes('1987'));
  await expect(call('record_decision', { ...RABBIT, claims: ['nosuch'] })).rejects.toMatchObject({ code: 'not_found' });
  expect(disk.has('wiki/decisions')).toBe(false);
  await call('record_decision', {
    title: 'Hold the jubilee',
    status: 'accepted',
    decision: 'We hold it.',
    claims: [claim.id],
  });
  const record = async () => (await call('list_decisions')).decisions[0];
  expect((await record()).flagged).toBe(false);
  await add('Guide', GUIDE);
  const { change } = await add('Report', REPORT);
  expect(await record()).toMatchObject({
    flagged: true,
    status: 'accepted',
    restsOn: [{ claim: claim.id, problem: 'disputed' }],
  });
  expect((await call('context', { goal: 'Kestrel Dam' })).markdown).toContain('rests on what is now disputed');
  expect((await call('context', { goal: 'Kestrel Dam', to: 'Orm River' })).path[1].because).toMatch(
    /Orm River|Kestrel Dam/,
  );
  await call('undo', { change });
  expect((await record()).flagged).toBe(false);
});

test('annotating an address again updates its one note and keeps what the user added', async () => {
  const { call, disk } = await openEngine();
  const annotate = (url, more) => call('annotate_url', { url, summary: 'First.', ...more });
  const [{ path }] = await Promise.all([
    annotate('https://a.test/x/?b=1', { tags: ['one'] }),
    annotate('https://a.test/x?b=1'),
  ]);
  disk.edit(path, (text) => `${text}\n## Mine\n\nMy words.\n`);
  await annotate('https://A.test/x?utm_source=mail&b=1#top', {
    summary: 'Second.',
    tags: ['two'],
    pages: ['src/a.ts:f'],
  });
  expect((await call('list_annotations')).annotations).toMatchObject([
    { path, summary: 'Second.', tags: ['one', 'two'], entities: ['src/a.ts:f'] },
  ]);
  expect(disk.read(path)).toContain('My words.');
  expect((await annotate('https://a.test/x?b=2')).path).not.toBe(path);
  for (const url of ['javascript:alert(1)', 'https://me:pw@a.test/'])
    await expect(annotate(url)).rejects.toMatchObject({ code: 'invalid_arguments' });
  await expect(call('annotate_url', { url: 'https://a.test/', summary: ' ' })).rejects.toThrow('cannot be blank');
});

test('typed prose never becomes a heading, a link, a claim, code or HTML', () => {
  const pieces = fc.constantFrom(
    '\n',
    '\n\n',
    ' ',
    '    ',
    '- ',
    '# ',
    '---',
    '===',
    '```',
    '<b>',
    '[[a]]',
    '[a](b)',
    '[^abc123]',
    ': ',
    '> ',
    'word',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
      const page = parsePage('a.md', `Before.\n\n${inertProse(parts.join(''))}\n`);
      expect(page.blocks.filter(({ kind }) => kind !== 'paragraph' && kind !== 'item')).toEqual([]);
      expect([...page.links, ...page.claims]).toEqual([]);
    }),
    { seed: 7, numRuns: 500 },
  );
});
