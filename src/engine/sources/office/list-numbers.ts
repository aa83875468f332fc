/** Word stores no item's number: it counts on through each list, past whatever text interrupts it. */
import type { Element } from '@xmldom/xmldom';
import { attribute, child, children, descendants } from './xml-package';

const valueAt = (parent: Element | undefined, ...path: string[]): string | undefined =>
  attribute(child(parent, ...path), 'val');

const keyed = (parent: Element | undefined, name: string, key: string): Map<string | undefined, Element> =>
  new Map(children(parent, name).map((element) => [attribute(element, key), element]));

const atLevel = (parent: Element | undefined, name: string, level: string): Element | undefined =>
  children(parent, name).find((element) => attribute(element, 'ilvl') === level);

/** The number of each paragraph that is in a list, within its own level. */
export function listNumbers(
  body: Element,
  numbering: Element | undefined,
  styles: Element | undefined,
): Map<Element, number> {
  const lists = keyed(numbering, 'num', 'numId');
  const definitions = keyed(numbering, 'abstractNum', 'abstractNumId');
  const stylesById = keyed(styles, 'style', 'styleId');
  // Lists of one definition share their counts, and an override restarts a level the first time that it is met.
  const countsByDefinition = new Map<Element, (number | undefined)[]>();
  const restarted = new Set<Element>();
  // A text box is stored twice, as a choice and as its fallback.
  const copies = new Set(descendants(body, 'Choice').flatMap((choice) => descendants(choice, 'p')));
  const numbers = new Map<Element, number>();
  for (const paragraph of descendants(body, 'p')) {
    const style = stylesById.get(valueAt(paragraph, 'pPr', 'pStyle'));
    const setting = (name: string): string | undefined =>
      valueAt(paragraph, 'pPr', 'numPr', name) ?? valueAt(style, 'pPr', 'numPr', name);
    const list = lists.get(setting('numId'));
    const definition = list && definitions.get(valueAt(list, 'abstractNumId'));
    const level = setting('ilvl') ?? '0';
    const format = definition && atLevel(definition, 'lvl', level);
    if (!format || copies.has(paragraph) || child(paragraph, 'pPr', 'rPr', 'del')) continue;

    const counts = countsByDefinition.get(definition) ?? [];
    const override = child(atLevel(list, 'lvlOverride', level), 'startOverride');
    const last = override && !restarted.has(override) ? undefined : counts[Number(level)];
    const number = last === undefined ? Number(attribute(override, 'val') ?? valueAt(format, 'start') ?? 1) : last + 1;
    if (override) restarted.add(override);
    countsByDefinition.set(definition, Object.assign(counts.slice(0, Number(level)), { [level]: number }));
    numbers.set(paragraph, number);
  }
  return numbers;
}
