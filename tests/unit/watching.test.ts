import { rmSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { watch } from '../../src/engine/folder/watch';
import { openEngine } from '../support/node-engine';

afterEach(() => void vi.unstubAllGlobals().useRealTimers());

test("an export, an install and git's own files set off no scan", () => {
  let report;
  vi.useFakeTimers().stubGlobal(
    'FileSystemObserver',
    class {
      constructor(callback) {
        report = callback;
      }
      observe = () => new Promise(() => undefined);
      disconnect = () => undefined;
    },
  );
  const onHints = vi.fn(async () => undefined);
  const stop = watch({} as any, onHints, new Promise(() => undefined));
  const change = (paths: string[]) => {
    report(paths.map((path) => ({ relativePathComponents: path.split('/') })));
    vi.advanceTimersByTime(100);
  };
  change(['exports/site/a.html', '.git/index', 'tool/node_modules/a/.gitignore', 'a.md.crswap', '.ibid/a.crswap']);
  expect(onHints).not.toHaveBeenCalled();
  const wanted = ['notes/exports/a.md', '.gitignore', 'notes/.gitignore', '.ibid', '.ibid/changes/a.json'];
  change(wanted);
  expect(onHints.mock.calls).toEqual([[wanted]]);
  stop();
});

test('a picture that is embedded by its name alone is found again after it moves', async () => {
  const { call, disk } = await openEngine({ 'pictures/Chart.png': 'first' });
  const read = async () => (await call('read_attachment', { target: 'chart.png', from: 'note.md' })).file.text();
  expect(await Promise.all([read(), read()])).toEqual(['first', 'first']);
  rmSync(disk.path('pictures/Chart.png'));
  await expect(read()).rejects.toMatchObject({ code: 'not_found' });
  disk.write('figures/chart.png', 'second');
  expect(await read()).toBe('second');
});
