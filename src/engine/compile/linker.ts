import { stemOf } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import { type Splice, splice } from '../markdown/splice';
import type { Database } from '../store/database';
import { nameKey } from '../text/names';
import { foldCase, isUnspaced, wordsOf } from '../text/words';

/** Enough of a word to rule most out without computing a key, and short enough to survive a plural. */
const openingOf = (word: string): string => foldCase(word).slice(0, 3);

/** Links names to pages that exist. Only code writes links, so none can point at a page that was made up. */
export class Linker {
  private readonly pages = new Map<string, string>();
  private readonly longest = new Map<string, number>();

  /** With a database, it starts with the names of all its pages. */
  constructor(db?: Database) {
    const sql = `SELECT n.name, n.key, d.path FROM names n JOIN documents d ON d.id = n.document
      WHERE n.key IS NOT NULL AND NOT d.hidden ORDER BY n.rank`;
    const names = db?.all<{ name: string; key: string; path: string }>(sql) ?? [];
    for (const { name, key, path } of names) this.add(name, path, key);
  }

  add(name: string, path: string, key: string = nameKey(name)): void {
    if (this.pages.has(key) || (key.length < 3 && !isUnspaced(key)) || /[[\]|#^]/.test(stemOf(path))) return;
    this.pages.set(key, path);
    const words = key.split(' ');
    this.longest.set(openingOf(words[0]!), Math.max(words.length, this.longest.get(openingOf(words[0]!)) ?? 0));
  }

  /** The first mention of each page that is not in `linked`, as a splice that links it. Those pages join `linked`. */
  linksFor(text: string, linked: Set<string>): Splice[] {
    const words = wordsOf(text);
    const links: Splice[] = [];
    let passed = 0;
    for (const [index, { text: word, start }] of words.entries()) {
      if (start < passed || /[!/.@_#-]/.test(text[start - 1] ?? '') || /^the$/i.test(word)) continue;
      for (let length = this.longest.get(openingOf(word)) ?? 0; length > 0; length--) {
        const label = text.slice(start, words[index + length - 1]?.end ?? start);
        const path = /[,;:()[\]|\\]/.test(label) ? undefined : this.pages.get(nameKey(label));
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
