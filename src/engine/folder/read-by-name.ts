import type { Folder } from './folder';
import { baseName } from './paths';
import { walk } from './walk';

interface Whereabouts {
  /** By name in lower case, as the last walk found them. */
  paths: Map<string, string>;
  walking?: Promise<void>;
}

const known = new WeakMap<Folder, Whereabouts>();

async function find(folder: Folder): Promise<Map<string, string>> {
  const files = (await walk(folder)).toReversed();
  return new Map(files.map(({ path }) => [baseName(path).toLowerCase(), path]));
}

/** A file of this name, anywhere in the folder. That is walked only if the file is not where the last walk saw it. */
export async function readByName(folder: Folder, name: string): Promise<File | undefined> {
  const own = known.get(folder) ?? { paths: new Map<string, string>() };
  known.set(folder, own);
  const read = async (): Promise<File | undefined> => {
    const path = own.paths.get(name.toLowerCase());
    return path === undefined ? undefined : folder.read(path);
  };
  const file = await read();
  if (file) return file;
  // The pictures of one page share a walk.
  await (own.walking ??= find(folder)
    .then((paths) => void (own.paths = paths))
    .finally(() => (own.walking = undefined)));
  return read();
}
