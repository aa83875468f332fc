/** Fails the Nth write, for every N, and requires the old state or the new one after reopening. */
import { rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failureOf, IbidError } from '../../src/engine/errors';
import { type Engine, openEngine } from '../support/node-engine';

const MINE = 'A line that I wrote myself.';
const PAGE = 'wiki/tarn-mill.md';
const FIRST =
  '# Tarn Mill\n\nTarn Mill is a water mill on the Sike. Tarn Mill was closed in 1952. Its wheel is made of oak.';
const SECOND =
  '# Notes\n\n## Tarn Mill\n\nTarn Mill was closed in 1954. A roof of slate covers Tarn Mill.\n\n## Sike Beck\n\nSike Beck is a stream above Tarn Mill. Sike Beck dries up in July. Trout live in its pools.';

type Fault = (engine: Engine, shouldFail: () => boolean) => () => void;

const failFolder: Fault = ({ folder, disk }, shouldFail) => {
  const { write, remove } = folder;
  const failure = new IbidError('disk_full', 'There is no room.');
  folder.write = async (path, ...rest) => {
    if (!shouldFail()) return write(path, ...rest);
    // As when the browser is killed, a new file is left empty and an old one whole.
    if (!disk.has(path)) disk.write(path, '');
    throw failure;
  };
  folder.remove = (...args) => (shouldFail() ? Promise.reject(failure) : remove(...args));
  return () => void Object.assign(folder, { write, remove });
};

const failDatabase: Fault = ({ session }, shouldFail) => {
  const { db } = session.wiki;
  const [run, transaction] = [db.run.bind(db), db.transaction.bind(db)];
  let depth = 0;
  const maybeFail = () => {
    if (depth === 0 && shouldFail()) throw new IbidError('disk_full', 'The database is full.');
  };
  db.run = (...args) => (maybeFail(), run(...args));
  db.transaction = (work) => {
    maybeFail();
    depth++;
    try {
      return transaction(work);
    } finally {
      depth--;
    }
  };
  return () => void Object.assign(db, { run, transaction });
};

/** What a person sees of a wiki, less its ids and times. */
async function stateOf({ call, claims, disk }: Engine) {
  const texts = Object.entries(disk.snapshot()).filter(([path]) => path !== 'wiki/log.md');
  return JSON.stringify({
    pages: texts.map(([path, text]) => [path, text.replace(/\[\^\w{6}|^(created|updated):.*/gm, '')]),
    claims: (await claims()).map(({ text, disputed, evidence }) => [text, disputed, evidence.length]),
    compiled: (await call('list_sources')).sources.filter(({ state }) => state === 'compiled').map(({ path }) => path),
    changes: (await call('list_changes')).changes
      .map(({ reason }) => reason)
      .filter((reason) => !reason.startsWith('Add')),
    proposals: (await call('review_inbox')).proposals,
  });
}

async function withMill(engine: Engine) {
  const added = await engine.add('Tarn Mill', FIRST);
  engine.disk.edit(PAGE, (text) => text.replace('\n\n[^', `\n\n${MINE}\n\n[^`));
  await engine.call('settle');
  return added;
}

const withNotes = (engine: Engine) => withMill(engine).then(() => engine.add('Notes', SECOND));

/** Each prepares a wiki, and returns the name and arguments of the call that is then interrupted. */
const ACTIONS: Record<string, (engine: Engine) => Promise<[string, unknown]>> = {
  'a compile': (engine) => withMill(engine).then(() => ['add_source', { title: 'Notes', text: SECOND }]),
  'an undo': async (engine) => ['undo', await withNotes(engine)],
  'a rename': (engine) => withNotes(engine).then(() => ['rename_page', { path: PAGE, title: 'Old Mill' }]),
  "a source's removal": async (engine) => ['remove_source', { path: (await withNotes(engine)).source }],
  async "a claim's restoring"(engine) {
    await withMill(engine);
    const { id } = (await engine.claims()).at(-1);
    await engine.call('delete_claim', { id });
    return ['restore_claim', { id }];
  },
  "a deleted page's restoring": (engine) =>
    withMill(engine).then(async () => ['undo', await engine.call('delete_page', { path: PAGE })]),
  "an earlier version's restoring": async (engine) => [
    'rollback',
    { page: PAGE, change: (await withNotes(engine)).change, side: 'before' },
  ],
  async "a backup's restoring"(engine) {
    await withMill(engine);
    const { file } = await engine.call('backup');
    for (const directory of ['wiki', 'sources', '.ibid']) rmSync(engine.disk.path(directory), { recursive: true });
    await engine.reopen({ wipe: true });
    return ['restore_backup', { file }];
  },
};

const textsIn = ({ disk }: Engine, ...directories: string[]) =>
  directories.flatMap((directory) => Object.values(disk.snapshot(directory)));

describe.each([
  ['folder', failFolder],
  ['database', failDatabase],
])('when every %s write fails from the Nth on', (_kind, fault) => {
  test.each(Object.entries(ACTIONS))('%s leaves the old state or the new one', async (_name, prepare) => {
    const clean = await openEngine();
    const action = await prepare(clean);
    const [before, files] = [await stateOf(clean), clean.disk.snapshot('')];
    await clean.call(...action);
    const after = await stateOf(clean);
    expect(after).not.toBe(before);
    expect(after).toContain(MINE);

    for (let n = 1; ; n++) {
      const engine = await openEngine(files);
      const originals = textsIn(engine, 'sources');
      let writes = 0;
      const mend = fault(engine, () => ++writes >= n);
      const failure = await engine.call(...action).then(() => undefined, failureOf);
      expect([undefined, 'disk_full']).toContain(failure?.code);
      mend();
      // Even if the cache never comes back to finish the commit.
      if (before.includes(MINE)) expect(textsIn(engine, 'wiki').join(), `write ${n}`).toContain(MINE);
      await engine.reopen();
      expect(failure ? [before, after] : [after], `write ${n}`).toContain(await stateOf(engine));
      expect(textsIn(engine, 'sources', '.ibid/removed')).toEqual(expect.arrayContaining(originals));
      expect(textsIn(engine, 'sources', '.ibid/removed', '.ibid/changes')).not.toContain('');
      if (writes < n) break;
    }
  });
});

/** Runs `meanwhile` once, after Ibid has read the file and before it is replaced. */
function duringWriteOf({ folder }: Engine, path: string, meanwhile: () => unknown) {
  const { write } = folder;
  folder.write = async (...args) => {
    if (args[0] === path) {
      folder.write = write;
      await meanwhile();
    }
    return write(...args);
  };
}

test.each([PAGE, 'wiki/index.md'])('a line saved to %s while Ibid is writing it is kept', async (path) => {
  const engine = await openEngine();
  await withMill(engine);
  duringWriteOf(engine, path, () => engine.disk.edit(path, (text) => `${text}\nSaved meanwhile.\n`));
  await engine.add('Notes', SECOND);
  expect(engine.disk.read(path)).toContain('Saved meanwhile.');
  expect(engine.disk.read(path)).toMatch(/roof of slate|Sike Beck/);
});

test("finishing a killed commit clears Ibid's own leftovers, and asks nothing about a page typed in since", async () => {
  const engine = await openEngine();
  const { disk, call, add, reopen } = engine;
  await withMill(engine);
  await call('keep_source', { title: 'Notes', text: SECOND });
  duringWriteOf(engine, 'wiki/overview.md', () => Promise.reject(new Error('Killed.')));
  await expect(add('Notes', SECOND)).rejects.toThrow('Killed.');
  disk.edit('wiki/sike-beck.md', (text) => `${text}\n${MINE}\n`);
  const leftovers = [`${PAGE}.crswap`, `${PAGE}.1.crswap`, '.ibid/records/a.json', '.ibid/records/a.json.crswap'];
  for (const path of [...leftovers, 'wiki/other.md.crswap']) utimesSync(disk.write(path, ''), 1, 1);
  await reopen();
  await reopen();
  expect(disk.files().filter((path) => !disk.read(path))).toEqual(['wiki/other.md.crswap']);
  expect(disk.read('wiki/sike-beck.md')).toContain(MINE);
  expect((await call('review_inbox')).proposals).toEqual([]);
});
