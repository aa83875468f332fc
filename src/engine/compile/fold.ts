/** Keeps a source from becoming stubs. */
import { append, countBy, maxBy } from '../collections';
import { shareIn, termsOf } from '../text/analyser';
import type { Fact, PagePlan } from './facts';

/** In sentences. Below the first, a topic never stands alone; from the second, it always does. */
const SCRAP = 3;
const SUBSTANTIAL = 6;

/** Its outermost heading, apart from those that stand over the whole source. */
function chapterOf({ sentence, reading: { sentences } }: Fact): string | undefined {
  const ends = [sentences[0], sentences.at(-1)];
  return sentence.headings.find((heading) => !ends.every((end) => end?.headings.includes(heading)));
}

function mentions({ facts }: PagePlan, name: string): boolean {
  return facts.some(({ sentence }) => shareIn(termsOf(name), termsOf(sentence.text)) > 0.5);
}

/**
 * A thin new page folds into the page of the nearest sentences of its source, and its title becomes an alias there.
 * The two must share a chapter, or one must name the other: in a digest, neighbours have nothing else in common.
 */
export function foldThinPages(plans: PagePlan[]): PagePlan[] {
  const sourceSizes = countBy(
    plans.flatMap(({ facts }) => facts),
    ({ reading }) => reading,
  );
  const isThin = ({ path, facts }: PagePlan): boolean =>
    !path && facts.length < Math.min(SUBSTANTIAL, Math.max(SCRAP, sourceSizes.get(facts[0]!.reading)! / 12));
  const placed = new Map<Fact['reading'], { plan: PagePlan; fact: Fact; chapter?: string }[]>();
  const standing = new Set<PagePlan>();
  const stand = (plan: PagePlan): void => {
    standing.add(plan);
    for (const fact of plan.facts) append(placed, fact.reading, { plan, fact, chapter: chapterOf(fact) });
  };
  const parentOf = (thin: PagePlan): PagePlan | undefined => {
    const first = thin.facts[0]!;
    const chapter = chapterOf(first);
    const others = placed.get(first.reading) ?? [];
    const nearest = (among: typeof others): PagePlan | undefined =>
      maxBy(among, ({ fact }) => -Math.abs(fact.sentence.index + 0.25 - first.sentence.index))?.plan;
    const neighbour = nearest(others);
    const isAkin =
      neighbour && (thin.facts.length < SCRAP || mentions(thin, neighbour.title) || mentions(neighbour, thin.title));
    return nearest(others.filter((other) => other.chapter === chapter)) ?? (isAkin ? neighbour : undefined);
  };

  for (const plan of plans) if (!isThin(plan)) stand(plan);
  for (const plan of plans.filter(isThin).sort((a, b) => b.facts.length - a.facts.length)) {
    const parent = parentOf(plan);
    parent?.facts.push(...plan.facts);
    parent?.aliases.push(plan.title, ...plan.aliases);
    if (!parent) stand(plan);
  }
  return plans.filter((plan) => standing.has(plan));
}
