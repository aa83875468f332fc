import { expect, test } from 'vitest';
import { sentencesOf } from '../../src/engine/text/sentences';
import { proseOnDisk } from '../support/invariants';
import { openEngine } from '../support/node-engine';

test('what a note strikes out is no claim and no answer, and a highlight is plain text', async () => {
  const { add, call, disk } = await openEngine();
  await add('Server', '~~The server has 16 GB of RAM. It is slow.~~ The server has ==32 GB== of RAM.');
  expect(proseOnDisk(disk).trim()).toBe('The server has 32 GB of RAM.');
  expect((await call('ask', { question: 'How much RAM does the server have?' })).answer).not.toContain('16');
  expect((await call('lint')).findings).toEqual([]);
});

test('German ordinals and abbreviated amounts end no sentence', () => {
  const sentences = [
    'Die Sperre wurde am 3. April 1937 eröffnet.',
    'Sie kostete 40 Mio. Mark.',
    'Im 2. Weltkrieg blieb sie heil.',
    'I am 30.',
    'Nobody asked.',
  ];
  expect(sentencesOf(sentences.join(' '))).toEqual(sentences);
});

test("two days' diary entries do not dispute each other", async () => {
  const { add, call } = await openEngine();
  await add('Monday', '# Running log\n\nToday I ran 5 km in the park.');
  await add('Tuesday', '# Running log\n\nToday I ran 8 km in the park.');
  expect(await call('status')).toMatchObject({ claims: 2, disputes: 0 });
});

test('an item of a list of prohibitions or myths is never stated alone', async () => {
  const { add, call, claims } = await openEngine();
  await add(
    'Server',
    'The server is in the basement. #hardware ^abc123\n\n![[rack.png]]\n\nYou must never:\n- store passwords on the drive\n- expose port 22\n\nThese turned out to be false:\n1. The fan is replaceable.\n2. The BIOS supports ECC memory.\n',
  );
  expect((await claims()).map(({ text }) => text)).toEqual([
    'The server is in the basement.',
    'You must never: store passwords on the drive; expose port 22',
    'These turned out to be false: The fan is replaceable; The BIOS supports ECC memory.',
  ]);
  expect((await call('ask', { question: 'Does the BIOS support ECC memory?' })).answer).toMatch(
    /^These .* false[^\n]*$/,
  );
  expect((await call('lint')).findings).toEqual([]);
});

test('a Chinese question is answered with no model', async () => {
  const { add, call } = await openEngine();
  await add('三峡大坝', '三峡大坝位于湖北省宜昌市。大坝高185米。大坝于2006年建成。');
  expect((await call('ask', { question: '三峡大坝什么时候建成？' })).answer).toContain('2006');
});
