import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A directory, as a test's other hand: what an editor or a sync tool would do to the wiki. */
export function diskAt(root: string) {
  const disk = {
    root,
    path: (path: string) => join(root, path),
    has: (path: string) => existsSync(join(root, path)),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    write(path: string, data: string | Uint8Array) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), data);
      return join(root, path);
    },
    edit: (path: string, change: (text: string) => string) => disk.write(path, change(disk.read(path))),
    files: (directory = '') =>
      disk.has(directory)
        ? (readdirSync(join(root, directory), { recursive: true }) as string[])
            .map((name) => join(directory, name).replaceAll('\\', '/'))
            .filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
            .sort()
        : [],
    /** The text of every file under a directory, by path. */
    snapshot: (directory = 'wiki') => Object.fromEntries(disk.files(directory).map((path) => [path, disk.read(path)])),
  };
  return disk;
}

export type Disk = ReturnType<typeof diskAt>;
