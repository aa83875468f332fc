/** Numbered lists: how a model is shown things, and how it points at one. */
import { IbidError } from '../errors';
import { foldSpace } from '../text/words';

/** One line each, so that text from a source cannot pass for another item. */
export function numbered(lines: string[], first: number = 1): string {
  return lines.map((line, index) => `[${index + first}] ${foldSpace(line)}`).join('\n');
}

export function pick<Item>(items: Item[], item: number): Item {
  const found = items[item - 1];
  if (found === undefined) throw new IbidError('bad_call', `There is no item ${item}. Use 1 to ${items.length}.`);
  return found;
}
