import { foldCase } from '../../engine/text/words';

const HEADINGS = 'h1, h2, h3, h4, h5, h6';

const keyOf = (text: string): string => foldCase(text).replace(/[^\p{L}\p{N}]/gu, '');

/** The heading that a link names, by its words or by their slug. */
export function findHeading(within: ParentNode, name: string): HTMLElement | undefined {
  return [...within.querySelectorAll<HTMLElement>(HEADINGS)].find(
    ({ textContent }) => keyOf(textContent) === keyOf(name),
  );
}

/** A heading with everything up to the next of its rank. */
export function sectionOf(heading: Element): Element[] {
  const section = [heading];
  for (let next = heading.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(HEADINGS) && next.tagName <= heading.tagName) break;
    section.push(next);
  }
  return section;
}
