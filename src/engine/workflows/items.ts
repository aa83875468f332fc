/** Numbered lists: how a model is shown things, and how it points at one. */
import { IbidError } from '../errors';
import type { Database } from '../store/database';
import { findDocument } from '../store/queries';
import { foldSpace, truncate } from '../text/words';

/** One line each, so that text from a source cannot pass for another item. */
export function numbered(lines: string[], first: number = 1): string {
  return lines.map((line, index) => `[${index + first}] ${foldSpace(line)}`).join('\n');
}

export function pick<Item>(items: Item[], item: number): Item {
  const found = items[item - 1];
  if (found === undefined) throw new IbidError('bad_call', `There is no item ${item}. Use 1 to ${items.length}.`);
  return found;
}

/** A page as one item: its title and first sentence. */
export function pageLine(db: Database, path: string): string {
  const { title = path, summary = '' } = findDocument(db, path) ?? {};
  return `${title}: ${truncate(summary, 160)}`;
}
