/** Fails the Nth write, for every N, and requires the old state or the new one after reopening. */
import { describe, expect, test } from 'vitest';
import { IbidError } from '../../src/engine/errors';
import { type Engine, openEngine } from '../support/node-engine';

const MINE = 'A line that I wrote myself.';
const FIRST =
  '# Tarn Mill\n\nTarn Mill is a water mill on the Sike. Tarn Mill was closed in 1952. Its wheel is made of oak.';
const SECOND =
  '# Notes\n\n## Tarn Mill\n\nTarn Mill was closed in 1954. A roof of slate covers Tarn Mill.\n\n## Sike Beck\n\nSike Beck is a stream above Tarn Mill. Sike Beck dries up in July. Trout live in its pools.';

type Fault = (engine: Engine, shouldFail: () => boolean) => () => void;

const failFolder: Fault = ({ folder, disk }, shouldFail) => {
  const { write, remove } = folder;
  const failure = new IbidError('disk_full', 'There is no room.');
  folder.write = async (path, data) => {
    if (!shouldFail()) return write(path, data);
    // As in the browser, a new file is left empty and an old one whole.
    if (!disk.has(path)) disk.write(path, '');
    throw failure;
  };
  folder.remove = (path) => (shouldFail() ? Promise.reject(failure) : remove(path));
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

async function stateOf({ call, claims, disk }: Engine) {
  const pages = (await call('list_pages')).pages.map(({ path }) => path);
  const cited = (await claims()).map(({ page, text, evidence, disputed }) => [
    page,
    text,
    disputed,
    evidence.map(({ source }) => source),
  ]);
  return JSON.stringify({ pages, cited, index: disk.read('wiki/index.md') });
}

async function prepared(isAdded: boolean) {
  const engine = await openEngine();
  await engine.add('Tarn Mill', FIRST);
  engine.disk.edit('wiki/tarn-mill.md', (text) => text.replace('\n\n[^', `\n\n${MINE}\n\n[^`));
  await engine.call('settle');
  return { engine, added: isAdded ? await engine.add('Notes', SECOND) : undefined };
}

const ACTIONS = {
  'a compile': [false, ({ add }) => add('Notes', SECOND)],
  'an undo': [true, ({ call }, { change }) => call('undo', { change })],
  'a rename': [true, ({ call }) => call('rename_page', { path: 'wiki/tarn-mill.md', title: 'Old Mill' })],
  "a source's removal": [true, ({ call }, { source }) => call('remove_source', { path: source })],
} as const;

describe.each([
  ['folder', failFolder],
  ['database', failDatabase],
])('when every %s write fails from the Nth on', (_kind, fault) => {
  test.each(Object.entries(ACTIONS))('%s leaves the old state or the new one', async (_name, [isAdded, act]) => {
    const clean = await prepared(isAdded);
    const before = await stateOf(clean.engine);
    await act(clean.engine, clean.added);
    const after = await stateOf(clean.engine);
    expect(after).not.toBe(before);

    for (let n = 1; ; n++) {
      const { engine, added } = await prepared(isAdded);
      let writes = 0;
      const mend = fault(engine, () => ++writes >= n);
      await act(engine, added).catch((error) => expect(error.code).toBe('disk_full'));
      mend();
      await engine.reopen();
      expect([before, after], `write ${n}`).toContain(await stateOf(engine));
      expect(Object.values(engine.disk.snapshot()).join()).toContain(MINE);
      const originals = Object.values({ ...engine.disk.snapshot('sources'), ...engine.disk.snapshot('.ibid/removed') });
      expect(originals).toEqual(expect.arrayContaining(isAdded ? [FIRST, SECOND] : [FIRST]));
      expect(originals).not.toContain('');
      if (writes < n) break;
    }
  });
});
