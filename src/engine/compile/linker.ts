import { stemOf } from '../folder/paths';
import { inert } from '../markdown/inert';
import { wikilink } from '../markdown/links';
import type { Database } from '../store/database';
import { nameKey } from '../text/names';
import { foldCase, isUnspaced, wordsOf } from '../text/words';

/** Enough of a word to rule most out without computing a key, and short enough to survive a plural. */
const openingOf = (word: string): string => foldCase(word).slice(0, 3);

/** Links names to pages that exist. Only code writes links, so none can point at a page that was made up. */
export class Linker {
  private readonly pages = new Map<string, string>();
  private readonly longest = new Map<string, number>();

  constructor(db: Database) {
    const sql =
      'SELECT n.name, n.key, d.path FROM names n JOIN documents d ON d.id = n.document WHERE n.key IS NOT NULL AND NOT d.hidden ORDER BY n.rank';
    for (const { name, key, path } of db.all<{ name: string; key: string; path: string }>(sql))
      this.add(name, path, key);
  }

  add(name: string, path: string, key: string = nameKey(name)): void {
    if (this.pages.has(key) || (key.length < 3 && !isUnspaced(key)) || /[[\]|#^]/.test(stemOf(path))) return;
    this.pages.set(key, path);
    const words = key.split(' ');
    this.longest.set(openingOf(words[0]!), Math.max(words.length, this.longest.get(openingOf(words[0]!)) ?? 0));
  }

  /** Text as inert Markdown, with the first mention of each page that is not in `linked` as a link. */
  markdownOf(text: string, linked: Set<string>): string {
    const words = wordsOf(text);
    // Stands in for each link while the rest is escaped.
    const placeholder = '\uf8ff';
    const links: string[] = [];
    let marked = '';
    let copied = 0;
    for (const [index, { text: word, start }] of text.includes(placeholder) ? [] : words.entries()) {
      if (start < copied || /[!/.@_-]/.test(text[start - 1] ?? '') || /^the$/i.test(word)) continue;
      for (let length = this.longest.get(openingOf(word)) ?? 0; length > 0; length--) {
        const label = text.slice(start, words[index + length - 1]?.end ?? start);
        const path = /[,;:()[\]|]/.test(label) ? undefined : this.pages.get(nameKey(label));
        if (!path) continue;
        marked += text.slice(copied, start) + (linked.has(path) ? label : placeholder);
        if (!linked.has(path)) links.push(wikilink(stemOf(path), label));
        linked.add(path);
        copied = start + label.length;
        break;
      }
    }
    return inert(marked + text.slice(copied)).replaceAll(placeholder, () => links.shift() ?? placeholder);
  }
}
