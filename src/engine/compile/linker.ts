import { stemOf } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import { type Splice, splice } from '../markdown/splice';
import type { Database } from '../store/database';
import { nameKey } from '../text/names';
import { foldCase, isUnspaced, wordsOf } from '../text/words';

/** The names that start with one word. */
interface Names {
  /** By key. */
  paths: Map<string, string>;
  /** In words. */
  longest: number;
}

const firstWordOf = (key: string): string => key.split(' ', 1)[0]!;

/** Links names to pages that exist. Only code writes links, so none can point at a page that was made up. */
export class Linker {
  private readonly byFirstWord = new Map<string, Names>();

  /** With a database, it knows the names of all its pages too, and reads them as they are needed. */
  constructor(private readonly db?: Database) {}

  add(name: string, path: string, key: string = nameKey(name)): void {
    const names = this.startingWith(firstWordOf(key));
    if (names.paths.has(key) || (key.length < 3 && !isUnspaced(key)) || /[[\]|#^]/.test(stemOf(path))) return;
    names.paths.set(key, path);
    names.longest = Math.max(names.longest, key.split(' ').length);
  }

  private startingWith(word: string): Names {
    if (!this.byFirstWord.has(word)) {
      this.byFirstWord.set(word, { paths: new Map(), longest: 0 });
      // "!" is the character after a space.
      const stored = this.db?.all<{ name: string; key: string; path: string }>(
        `SELECT n.name, n.key, d.path FROM names n JOIN documents d ON d.id = n.document
         WHERE n.key >= ?1 AND n.key < ?1 || '!' AND NOT d.hidden ORDER BY n.rank`,
        word,
      );
      for (const { name, key, path } of stored ?? []) this.add(name, path, key);
    }
    return this.byFirstWord.get(word)!;
  }

  private pathNamed(label: string): string | undefined {
    const key = nameKey(label);
    return this.startingWith(firstWordOf(key)).paths.get(key);
  }

  /** The first mention of each page that is not in `linked`, as a splice that links it. Those pages join `linked`. */
  linksFor(text: string, linked: Set<string>): Splice[] {
    const words = wordsOf(text);
    const links: Splice[] = [];
    let passed = 0;
    for (const [index, { text: word, start }] of words.entries()) {
      if (start < passed || /[!/.@_#-]/.test(text[start - 1] ?? '') || /^the$/i.test(word)) continue;
      for (let length = Math.max(1, this.startingWith(foldCase(word)).longest); length > 0; length--) {
        const label = text.slice(start, words[index + length - 1]?.end ?? start);
        const path = /[,;:()[\]|\\]/.test(label) ? undefined : this.pathNamed(label);
        if (!path) continue;
        passed = start + label.length;
        if (!linked.has(path)) links.push({ start, end: passed, insert: wikilink(stemOf(path), label) });
        linked.add(path);
        break;
      }
    }
    return links;
  }

  /** Text as inert Markdown, with its links. */
  markdownOf(text: string, linked: Set<string>): string {
    const markdown = inert(text);
    return splice(markdown, this.linksFor(markdown, linked));
  }
}
