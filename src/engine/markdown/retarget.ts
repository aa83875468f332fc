import type { Link } from './links';
import type { Page } from './page';

/** A link written as a wikilink to `name`. It keeps its heading, and the words that it shows. */
export function wikilinkTo(page: Page, { target, label, heading, embed, start }: Link, name: string): string {
  const isInTable = page.blocks.some((block) => block.kind === 'table' && block.start <= start && start < block.end);
  return `${embed ? '!' : ''}[[${name}${heading ? `#${heading}` : ''}${isInTable ? '\\|' : '|'}${label ?? target}]]`;
}
