import ignore, { type Ignore } from 'ignore';
import type { Folder } from './folder';
import { directoryOf } from './paths';

export interface WalkedFile {
  path: string;
  read: () => Promise<File | undefined>;
}

interface IgnoreRules {
  directory: string;
  rules: Ignore;
}

/** Whether a walk leaves the path out, whatever git ignores. The browser writes each file by way of a swap file. */
export function isAlwaysSkipped(path: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$))|^exports(\/|$)|\.crswap$/.test(path);
}

function isSkipped(path: string, isDirectory: boolean, inherited: IgnoreRules[]): boolean {
  if (isAlwaysSkipped(path)) return true;
  for (const { directory, rules } of inherited.toReversed()) {
    const verdict = rules.test(path.slice(directory ? directory.length + 1 : 0) + (isDirectory ? '/' : ''));
    if (verdict.ignored || verdict.unignored) return verdict.ignored;
  }
  return false;
}

async function withRulesOf(
  directory: string,
  file: File | undefined,
  inherited: IgnoreRules[],
): Promise<IgnoreRules[]> {
  return file ? [...inherited, { directory, rules: ignore().add(await file.text()) }] : inherited;
}

/** The rules in force inside `directory`, or undefined if it is skipped itself. */
async function rulesInside(folder: Folder, directory: string): Promise<IgnoreRules[] | undefined> {
  const inherited = directory ? await rulesInside(folder, directoryOf(directory)) : [];
  if (!inherited || (directory && isSkipped(directory, true, inherited))) return undefined;
  return withRulesOf(directory, await folder.read(`${directory}/.gitignore`), inherited);
}

async function walkDirectory(folder: Folder, directory: string, inherited: IgnoreRules[]): Promise<WalkedFile[]> {
  const entries = await folder.list(directory);
  const gitignore = await entries.find((entry) => entry.name === '.gitignore')?.read?.();
  const rules = await withRulesOf(directory, gitignore, inherited);
  const found = entries.map(async ({ name, read }): Promise<WalkedFile[]> => {
    const path = directory ? `${directory}/${name}` : name;
    if (isSkipped(path, !read, rules)) return [];
    return read ? [{ path, read }] : walkDirectory(folder, path, rules);
  });
  return (await Promise.all(found)).flat();
}

/** The file at `path`, or the files under it, less dot-folders, `node_modules/`, `exports/` and git-ignored ones. */
export async function walk(folder: Folder, path: string = ''): Promise<WalkedFile[]> {
  if (!path) return walkDirectory(folder, '', []);
  const rules = await rulesInside(folder, directoryOf(path));
  const file = await folder.read(path);
  if (!rules || isSkipped(path, !file, rules)) return [];
  return file ? [{ path, read: () => folder.read(path) }] : walkDirectory(folder, path, rules);
}

/** With nothing skipped. */
export async function everyFileUnder(folder: Folder, directory: string): Promise<WalkedFile[]> {
  const found = (await folder.list(directory)).map(async ({ name, read }) =>
    read ? [{ path: `${directory}/${name}`, read }] : everyFileUnder(folder, `${directory}/${name}`),
  );
  return (await Promise.all(found)).flat();
}
