import { renameSync } from 'node:fs';
import type { App } from './app';

/** Another program that adds a line to a file and saves it atomically, as editors do. */
export function typistAt({ disk, desktop }: App) {
  const typed: string[] = [];
  return {
    typed,
    /** The line goes at the file's end or, with `amongProse`, above its citations. */
    type(path: string, amongProse = false) {
      const [text, line] = [disk.read(path), `Typed by hand, number ${typed.length}.`];
      const at = amongProse ? text.search(/\n\[\^|$/) : text.length;
      renameSync(desktop.write('saving', `${text.slice(0, at)}\n${line}\n${text.slice(at)}`), disk.path(path));
      typed.push(line);
    },
    lost() {
      const everything = Object.values(disk.snapshot()).join('\n');
      return typed.filter((line) => !everything.includes(line));
    },
  };
}
