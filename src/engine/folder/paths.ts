import { IbidError } from '../errors';

export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  return /[^/]\.([a-z0-9]{1,10})$/i.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path);
  return extension ? path.slice(0, -extension.length - 1) : path;
}

export function stemOf(path: string): string {
  return baseName(withoutExtension(path));
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

/** YAML and JSON that people write. Lock files are left out. */
export function isData(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path) && !/(-lock|shrinkwrap)\.\w+$/.test(path);
}

/** Resolves `relative` against a directory; undefined if it climbs out of the folder. */
export function resolvePath(directory: string, relative: string): string | undefined {
  const resolved = relative.startsWith('/') ? [] : segmentsOf(directory);
  for (const segment of segmentsOf(relative)) {
    if (segment === '..') {
      if (resolved.pop() === undefined) return undefined;
    } else if (segment !== '.') resolved.push(segment);
  }
  return resolved.join('/');
}

export function relativePath(directory: string, path: string): string {
  const from = segmentsOf(directory);
  const to = segmentsOf(path);
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/');
}

/** A caller's path in normal form. Dot-files are out of bounds: they hold credentials and other tools' state. */
export function checkedPath(path: string): string {
  const resolved = resolvePath('', path.replaceAll('\\', '/'));
  if (!resolved || segmentsOf(resolved).some((segment) => segment.startsWith('.'))) {
    throw new IbidError('invalid_path', `“${path}” is outside the wiki's folder, or hidden.`);
  }
  return resolved;
}
