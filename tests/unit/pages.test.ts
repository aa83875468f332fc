import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bothMerges } from '../../src/engine/knowledge/save-page';
import { parsePage } from '../../src/engine/markdown/page';
import { statedDate } from '../../src/engine/text/stated-date';
import { citationInsertion } from '../../src/ui/editor/insert-citation';
import { GUIDE, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';

test('a rename rewrites every kind of link and nothing else, and undo restores every byte', async () => {
  const files = {
    'notes/Old name.md': '# Old name\r\n\r\nSee [[Old name#Top]].\r\n',
    'A.md':
      '[[Old name]] [[old name|shown]] ![[Old name#Top]] [text](notes/Old%20name.md#Top) `[[Old name]]` [[Older]]\n\n| [[Old name\\|x]] |\n|-|\n',
  };
  const { call, disk } = await openEngine(files);
  const { path, links, change } = await call('rename_page', { path: 'notes/Old name.md', title: 'New (name)' });
  expect([path, links]).toEqual(['notes/New (name).md', 6]);
  expect(disk.read(path)).toBe('# New (name)\r\n\r\nSee [[New (name)#Top]].\r\n');
  expect(disk.read('A.md')).toBe(
    '[[New (name)]] [[New (name)|shown]] ![[New (name)#Top]] [text](notes/New%20%28name%29.md#Top) `[[Old name]]` [[Older]]\n\n| [[New (name)\\|x]] |\n|-|\n',
  );
  expect((await call('resolve_link', { target: 'notes/Old name.md' })).found.path).toBe(path);
  await call('undo', { change });
  for (const [name, text] of Object.entries(files)) expect(disk.read(name)).toBe(text);
  expect(disk.has(path)).toBe(false);
});

test("a renamed page stays Ibid's: later sources find it, and it goes with its last source", async () => {
  const { add, call, claims, disk } = await openEngine();
  const survey = await add('Survey', SURVEY);
  await call('rename_page', { path: 'wiki/kestrel-dam.md', title: 'The dam' });
  expect((await claims()).filter(({ kind }) => kind === 'edited')).toEqual([]);
  const more = await add('More', '# Kestrel Dam\n\nKestrel Dam has a visitor centre. Kestrel Dam is lit at night.');
  expect(disk.read('wiki/the-dam.md')).toContain('visitor centre');
  for (const { source } of [more, survey]) await call('remove_source', { path: source });
  expect((await call('list_pages')).pages).toEqual([]);
});

test('the claims of a deleted page do not come back with a recompile', async () => {
  const { add, call, claims } = await openEngine();
  const { source } = await add('Guide', GUIDE);
  const deleted = (await claims('wiki/orm-river.md')).map(({ text }) => text);
  expect(deleted).not.toEqual([]);
  await call('delete_page', { path: 'wiki/orm-river.md' });
  await call('compile', { paths: [source], afresh: true });
  expect((await claims()).filter(({ text }) => deleted.includes(text))).toEqual([]);
});

test('no page operation overwrites another file, an original or a reserved name', async () => {
  const { call, disk } = await openEngine({ 'wiki/One.md': 'one', 'wiki/two.md': 'two', 'sources/kept.md': 'kept' });
  await expect(call('rename_page', { path: 'wiki/two.md', title: 'one' })).rejects.toMatchObject({
    code: 'name_taken',
  });
  await expect(call('rename_page', { path: 'wiki/two.md', title: 'Index' })).rejects.toMatchObject({
    code: 'name_taken',
  });
  for (const name of ['save_page', 'delete_page'])
    await expect(call(name, { path: 'sources/kept.md', text: '' })).rejects.toMatchObject({ code: 'read_only' });
  await expect(call('save_page', { path: '.ibid/x.md', text: '' })).rejects.toMatchObject({ code: 'invalid_path' });
  expect((await call('create_page', { title: 'One' })).path).toBe('wiki/one-2.md');
  expect((await call('create_page', { title: 'Log' })).path).toBe('wiki/log-2.md');
  expect(['wiki/One.md', 'wiki/two.md', 'sources/kept.md'].map(disk.read)).toEqual(['one', 'two', 'kept']);
});

test('the saves of one sitting are undone together, and a save of the same text is no change', async () => {
  const { call, disk } = await openEngine({ 'A.md': 'One.\n' });
  expect(await call('save_page', { path: 'A.md', text: 'One.\n' })).toEqual({ text: 'One.\n' });
  const first = await call('save_page', { path: 'A.md', text: 'Two.\n', base: 'One.\n' });
  const second = await call('save_page', { path: 'A.md', text: 'Three.\n', base: 'Two.\n', continues: [first.change] });
  await expect(call('save_page', { path: 'A.md', text: 'Four.\n', base: 'One.\n' })).rejects.toMatchObject({
    code: 'edit_conflict',
  });
  await call('undo', { change: second.change });
  expect(disk.read('A.md')).toBe('One.\n');
});

test("each of a conflict's two merges keeps every sentence that its own side wrote", () => {
  const edited = fc.array(fc.boolean(), { minLength: 8, maxLength: 8 });
  const version = (flags: boolean[], side: string) => flags.map((flag, n) => `${flag ? side : 'Base'} ${n}.`);
  fc.assert(
    fc.property(edited, edited, (ours, others) => {
      const [base, draft, file] = [version(ours, 'Base'), version(ours, 'Mine'), version(others, 'Theirs')];
      const { mine, theirs } = bothMerges(base.join('\n\n'), draft.join('\n\n'), file.join('\n\n'));
      for (const sentence of draft.filter((_, n) => ours[n])) expect(mine).toContain(sentence);
      for (const sentence of file.filter((_, n) => others[n])) expect(theirs).toContain(sentence);
    }),
    { seed: 1 },
  );
});

test('wherever the cursor is, a citation lands on a claim and spoils nothing', () => {
  const evidence = {
    quote: 'It is *so*.',
    source: 'sources/a.txt',
    name: 'A',
    fragment: '',
    firstLine: 1,
    lastLine: 1,
    version: 'abcdef12',
  };
  const cited =
    '---\ntitle: T\n---\n\nOne is cited.[^aaaaaa] Two is not. \n\n## Heading\n\n- An item\n\n```js\ncode\n\nmore\n```\n\n[^aaaaaa]: “One.” — [A](../sources/a.txt "L1-1 abcdef12")\n';
  for (const text of ['', '---\ntitle: T\n---\n\n', 'No line end', cited]) {
    const before = parsePage('wiki/t.md', text);
    for (let cursor = -1; cursor <= text.length; cursor++) {
      const { newDoc } = EditorState.create({ doc: text }).update(
        citationInsertion('wiki/t.md', text, cursor, [evidence]),
      );
      const after = parsePage('wiki/t.md', newDoc.toString());
      const quotes = after.claims.flatMap(({ citations }) => citations.map(({ quote }) => quote));
      expect(quotes.sort(), after.text).toEqual(['It is *so*.', ...(text === cited ? ['One.'] : [])]);
      expect(after.frontmatter.data).toEqual(before.frontmatter.data);
      for (const { kind, start, end } of before.blocks)
        if (kind !== 'paragraph') expect(after.text, after.text).toContain(text.slice(start, end));
    }
  }
});

test('the graph holds each resolved link once, and a page with its neighbours on request', async () => {
  const { call } = await openEngine({
    'A.md': '[[B]] [[b|again]] [[A]] [[Nowhere]] [[Same]]',
    'B.md': '---\naliases: [Bee]\n---\n',
    'Same.md': '',
    'deep/Same.md': '',
    'deep/C.md': '[[Bee]] [[Same]]',
  });
  const named = ({ nodes, edges }) => edges.map((edge) => edge.map((node) => nodes[node].path).join(' > '));
  expect(named(await call('graph'))).toEqual([
    'A.md > B.md',
    'A.md > Same.md',
    'deep/C.md > B.md',
    'deep/C.md > deep/Same.md',
  ]);
  expect(named(await call('graph', { around: 'B.md' }))).toEqual(['A.md > B.md', 'deep/C.md > B.md']);
});

test.each([
  ['It opened on 12 March 1987.', '1987-03-12'],
  ['On March 3rd, 2001 it closed, as in 1990.', '2001-03-03'],
  ['It ran from 1921 to 1952.', '1921'],
  ['In May 2020, it flooded.', '2020-05'],
  ['Released 2024-02-29.', '2024-02-29'],
  ['大坝于1987年3月建成。', '1987-03'],
  ['It rises by 1500 metres.', undefined],
  ['It was seen in 2000 cases.', undefined],
  ['It grew by 1200.5 tonnes, or by 1100%.', undefined],
  ['Thoma (2016) says so.', undefined],
])('the date stated by “%s” is %s', (text, date) => expect(statedDate(text)).toBe(date));

test("a template sets the purpose, keeps the file's other keys, and one's own is offered again", async () => {
  const { call, disk } = await openEngine({ 'wiki/purpose.md': '---\nowner: me # kept\n---\nOld.\n' });
  const brief = { purpose: 'Birds.', pageTypes: ['species', 'habitat'], guidance: 'Use: Latin names.' };
  await call('set_purpose', brief);
  expect(await call('get_purpose')).toEqual(brief);
  expect(disk.read('wiki/purpose.md')).toContain('owner: me # kept');
  await call('save_template', { ...brief, name: 'Birding' });
  expect((await call('list_templates')).own).toEqual([{ ...brief, name: 'Birding' }]);
});
