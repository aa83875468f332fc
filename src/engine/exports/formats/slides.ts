/** A Marp deck: for each page, its claims section by section, as many on a slide as fit. */
import { batchesOf, groupBy, unique } from '../../collections';
import { setFrontmatter } from '../../markdown/frontmatter';
import { inert } from '../../markdown/inert';
import { truncate } from '../../text/words';
import { summaryOf } from '../contents';
import { type ExportedClaim, type ExportedPage, type ExportFiles, markOf, type Snapshot } from '../snapshot';

const SLIDE_CHARACTERS = 640;
/** What a bullet's last, part-filled line costs. */
const BULLET_CHARACTERS = 50;

function slide(page: ExportedPage, section: string, claims: ExportedClaim[]): string {
  const sources = unique(claims.flatMap(({ evidence }) => evidence.map(({ name }) => name)));
  const bullet = (claim: ExportedClaim): string => {
    const numbers = unique(claim.evidence.map(({ name }) => sources.indexOf(name) + 1));
    const mark = markOf(claim);
    return `- ${mark ? `**(${mark})** ` : ''}${inert(claim.text)} ${numbers.length > 0 ? `\\[${numbers.join(', ')}\\]` : ''}`.trimEnd();
  };
  return [
    `## ${inert(page.title)}`,
    section && section !== page.title && `### ${inert(section)}`,
    claims.map(bullet).join('\n'),
    sources.length > 0 && `###### ${sources.map((name, index) => `\\[${index + 1}\\] ${inert(name)}`).join(' · ')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function slidesOf(page: ExportedPage): string[] {
  const sentences = page.claims.filter(({ isBlock }) => !isBlock);
  if (sentences.length === 0) return [`## ${inert(page.title)}\n\n${inert(truncate(page.summary, SLIDE_CHARACTERS))}`];
  return [...groupBy(sentences, ({ section }) => section)].flatMap(([section, claims]) =>
    batchesOf(claims, SLIDE_CHARACTERS, ({ text }) => text.length + BULLET_CHARACTERS).map((batch) =>
      slide(page, section, batch),
    ),
  );
}

export function render(snapshot: Snapshot): ExportFiles {
  const slides = [`# ${inert(snapshot.name)}\n\n${summaryOf(snapshot)}`, ...snapshot.pages.flatMap(slidesOf)];
  const style = 'section { font-size: 26px } h6 { font-size: 16px; font-weight: normal }';
  return new Map([
    ['slides.md', setFrontmatter(`${slides.join('\n\n---\n\n')}\n`, { marp: true, paginate: true, style })],
  ]);
}
