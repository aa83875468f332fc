/** Ibid's own documentation, as evidence for questions about using it. It loads on the first such question. */
import { countBy, sum } from '../collections';

import { parsePage } from '../markdown/page';
import { plainText, tableRows } from '../markdown/plain';
import type { ContextItem } from '../search/context';
import { sentencesIn } from '../search/items';
import { titleOf } from '../store/documents';
import { analyse, shareIn, termsOf } from '../text/analyser';
import { type Answer, answerOf } from './answer';
import type { Material } from './compose';
import { quotedItem } from './quote-answer';

interface Entry {
  item: ContextItem;
  counts: Map<string, number>;
  heading: Set<string>;
  length: number;
  /** A section's first paragraph says the main thing, and a script is seldom what was asked for. */
  prior: number;
}

const FILES = import.meta.glob<string>(['../../../docs/*.md', '../../../README.md'], {
  query: '?raw',
  import: 'default',
});
const MANUAL = 'Manual';
const FILLER = termsOf('ibid can could should my me app use get way want need connect');
const CANDIDATES = 20;
const QUOTED = 2;
const MIN_COVERAGE = 0.6;

export const isAboutIbid = (question: string): boolean => /\b(ibid(?!\.\s+\P{Lu})|this app)\b/iu.test(question);
export const mayBeAboutIbid = (question: string): boolean =>
  /^(how (do|can|should) (i|we)|how to|(where )?can i|where (is|are) my|is my)\b/i.test(question);

/** An entry for each paragraph, list item and table row. */
function entriesOf(path: string, markdown: string): Entry[] {
  const page = parsePage(path, markdown);
  const title = titleOf(page);
  let section = '';
  return page.blocks.flatMap(({ kind, start, end }, index) => {
    const content = markdown.slice(start, end);
    if (kind === 'heading') section = plainText(content);
    if (kind === 'heading' || kind === 'html') return [];
    const rows = kind === 'table' ? tableRows(content).slice(1) : [[content]];
    return rows.map((cells) => {
      const text =
        kind === 'code' ? content.replace(/^```.*\n|\n```$/g, '') : cells.map(plainText).filter(Boolean).join(': ');
      const name = section === title ? title : `${title}: ${section}`;
      const quotations = sentencesIn({ path, title: name, text, markdown: null }).map((each) => ({
        ...each,
        wiki: MANUAL,
        relevance: 0,
      }));
      const terms = analyse(text);
      const item = { path, title: name, section, text, quotations, position: start, score: 0 };
      return {
        item,
        counts: countBy(terms, String),
        heading: termsOf(name),
        length: terms.length,
        prior:
          (kind === 'paragraph' && page.blocks[index - 1]?.kind === 'heading' ? 0.2 : 0) -
          (/ibid\.call|\b[a-z]+_[a-z]+\b/.test(text) ? 0.3 : 0),
      };
    });
  });
}

let loaded: Entry[] | undefined;

/** Undefined if the manual has nothing on the question. */
export async function manualFor(goal: string): Promise<Material | undefined> {
  const read = Object.entries(FILES).map(async ([file, load]) => entriesOf(file.replaceAll('../', ''), await load()));
  const entries = (loaded ??= (await Promise.all(read)).flat());
  const has = ({ counts, heading }: Entry, term: string): boolean => counts.has(term) || heading.has(term);
  const rarity = (term: string): number =>
    Math.log(1 + entries.length / (entries.filter((entry) => has(entry, term)).length + 1));
  const asked = [...termsOf(goal)].filter((term) => !FILLER.has(term));
  const weights = (asked.length > 0 ? asked : ['ibid']).map((term) => ({ term, weight: rarity(term) }));
  const candidates = entries
    .flatMap((entry) => {
      const covered =
        sum(weights, ({ term, weight }) => (has(entry, term) ? weight : 0)) / sum(weights, ({ weight }) => weight);
      const density = sum(asked, (term) => entry.counts.get(term) ?? 0) / (entry.length + 60);
      const score =
        covered +
        shareIn(new Set(asked), entry.heading) / 3 +
        density +
        (entry.item.path === (asked.length > 0 ? 'docs/guide.md' : 'README.md') ? 0.2 : 0) +
        entry.prior +
        1 / (5 + entry.item.position / 100);
      return covered > 0 ? { item: { ...entry.item, score }, covered } : [];
    })
    .sort((a, b) => b.item.score - a.item.score)
    .slice(0, CANDIDATES);
  const isCovered = candidates.some(({ covered }) => covered >= MIN_COVERAGE);
  return isCovered ? { goal, candidates: candidates.map(({ item }) => item), rarity } : undefined;
}

/** Instructions make sense only as whole paragraphs. */
export function quotedFromManual({ candidates }: Material): Answer {
  const whole = (item: ContextItem): ContextItem => ({
    ...item,
    quotations: item.quotations.slice(0, 1).map((first) => ({ ...first, quote: item.text })),
  });
  return answerOf(candidates.slice(0, QUOTED).map(whole).map(quotedItem));
}
