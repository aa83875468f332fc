/** Pages made of the source's own sentences: quote mode, and what stands in for a reply that failed. */
import { groupBy, maxBy } from '../collections';
import { shareIn, termsOf } from '../text/analyser';
import { isGenericName } from '../text/names';
import type { Draft, DraftParagraph, Fact } from './facts';
import { DEFINES, leansOnPrevious, standsAlone } from './informative';

const SHORT_PARAGRAPH = 2;
const LONG_PARAGRAPH = 6;

/** The fact that best says what the subject is. */
function leadFact(title: string, facts: Fact[]): Fact | undefined {
  const subject = termsOf(title);
  const prose = facts.filter(({ sentence }) => sentence.form === 'sentence');
  return maxBy(prose, (fact) => {
    const { text } = fact.sentence;
    const namesSubject = shareIn(subject, termsOf(text.slice(0, title.length + 20)));
    const isOpening = fact === prose[0] ? 0.8 : 0;
    return (
      namesSubject * (DEFINES.test(text) ? 3 : 0.7) +
      isOpening +
      (standsAlone(fact.sentence) ? 1 : 0) -
      (leansOnPrevious(fact.sentence) ? 2 : 0)
    );
  });
}

/** Sections in the order they first appear, each in its sources' order. A lead, if one is needed, comes first. */
export function inArticleOrder(title: string, facts: Fact[], needsLead: boolean): Fact[] {
  const lead = needsLead ? leadFact(title, facts) : undefined;
  const ordered = [...groupBy(facts, ({ reading }) => reading).values()].flatMap((group) =>
    group.toSorted((a, b) => a.sentence.index - b.sentence.index),
  );
  const sections = [...groupBy(ordered, ({ heading }) => heading)].sort(([a], [b]) => Number(!!a) - Number(!!b));
  const rest = sections.flatMap(([, section]) => section);
  if (!lead) return rest;
  // The sentences that go on about the lead's subject move with it.
  const at = rest.indexOf(lead);
  const end = rest.findIndex(
    (fact, index) =>
      index > at &&
      !(
        fact.sentence.paragraph === lead.sentence.paragraph &&
        fact.reading === lead.reading &&
        (index < at + 3 || leansOnPrevious(fact.sentence))
      ),
  );
  const opening = rest.splice(at, (end < 0 ? rest.length : end) - at);
  return [...opening, ...rest];
}

/** Whether both are quoted items, and the source has the second under the first. */
export function isNestedIn(outer: Draft, inner: Draft): boolean {
  const [above, below] = [outer.facts[0]!, inner.facts[0]!];
  const areQuoted = !outer.restatement && !inner.restatement;
  return areQuoted && above.reading === below.reading && below.sentence.within === above.sentence.paragraph;
}

export function quotedParagraphs(facts: Fact[], opensWithLead: boolean): DraftParagraph[] {
  const paragraphs: DraftParagraph[] = [];
  let isLead = opensWithLead;
  for (const [index, fact] of facts.entries()) {
    const previous = facts[index - 1];
    const isSameParagraph =
      previous?.reading === fact.reading &&
      previous.sentence.paragraph === fact.sentence.paragraph &&
      previous.sentence.index < fact.sentence.index;
    isLead &&= !previous || isSameParagraph;
    const isPreamble = isGenericName(fact.heading) && /^(abstract|intro|overview|summary)/i.test(fact.heading);
    const heading = isLead || isPreamble ? '' : fact.heading;
    const current = paragraphs.at(-1);
    const length = current?.drafts.length ?? 0;
    const goesOn =
      fact.sentence.form === 'item' ||
      (isSameParagraph
        ? length < LONG_PARAGRAPH || leansOnPrevious(fact.sentence)
        : length < SHORT_PARAGRAPH && previous?.reading === fact.reading);
    if (current?.heading === heading && goesOn) current.drafts.push({ facts: [fact] });
    else paragraphs.push({ heading, drafts: [{ facts: [fact] }] });
  }
  return paragraphs;
}
