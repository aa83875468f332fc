/** Names for new Markdown files. They are compared without case, as most disks do, and no directory is listed. */
import { isReserved } from '../folder/layout';
import { numberedPath } from '../folder/safe-names';
import { linkKey } from '../markdown/links';
import type { Database } from '../store/database';
import type { Workspace } from './workspace';

/** Whether the name is reserved, or a file has it: in the index, on disk, or in this change. */
export async function isPathTaken(db: Database, workspace: Workspace, path: string): Promise<boolean> {
  return (
    isReserved(path) ||
    !!db.one('SELECT 1 FROM names WHERE link = ? AND rank = 0', linkKey(path)) ||
    (await workspace.text(path)) !== null
  );
}

/** `wanted`, or the first of `stem-2.md`, `stem-3.md`… that is neither taken nor `isAlsoTaken`. */
export async function freePagePath(
  db: Database,
  workspace: Workspace,
  wanted: string,
  isAlsoTaken?: (path: string) => boolean | Promise<boolean>,
): Promise<string> {
  for (let n = 1; ; n++) {
    const path = numberedPath(wanted, n);
    if (!(await isPathTaken(db, workspace, path)) && !(await isAlsoTaken?.(path))) return path;
  }
}
