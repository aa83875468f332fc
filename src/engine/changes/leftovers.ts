/** What a write leaves behind when the browser is killed: Chromium's `.crswap` copy, and a new file that is empty. */
import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';

const SWAP = '.crswap';

/** Only for paths that Ibid was writing: beside any other file, the copy may be another site's unsaved text. */
export async function removeSwapFiles(folder: Folder, paths: string[]): Promise<void> {
  for (const path of paths) {
    // Chromium numbers a copy whose name is taken, as after a second kill.
    for (let n = 0; ; n++) {
      const swap = `${path}${n > 0 ? `.${n}` : ''}${SWAP}`;
      if (!(await folder.read(swap))) break;
      await folder.remove(swap);
    }
  }
}

/** Clears the directories that only Ibid writes to. A write that began after `before` may still be under way. */
export async function removeOwnLeftovers(folder: Folder, before: Date): Promise<void> {
  for (const directory of [LAYOUT.text, LAYOUT.records, LAYOUT.incoming]) {
    for (const { name, read } of await folder.list(directory)) {
      const swap = name.endsWith(SWAP) ? await read?.() : undefined;
      if (!swap || swap.lastModified >= before.getTime()) continue;
      const target = `${directory}/${name.replace(/(\.\d+)?\.crswap$/, '')}`;
      if ((await folder.read(target))?.size === 0) await folder.remove(target);
      await folder.remove(`${directory}/${name}`);
    }
  }
}
