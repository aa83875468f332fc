/** Sets each new fact beside what the wiki, and the earlier sources of its wave, say already. */
import { append, countBy, groupBy } from '../collections';
import { nearestClaimFinder } from '../search/nearest-claims';
import type { SourceReading } from '../sources/source-reading';
import { suppressions } from '../store/authorship';
import type { Database } from '../store/database';
import { claimsCiting, claimsOnPage, type StoredClaim } from '../store/queries';
import { shareIn, termsOf } from '../text/analyser';
import { compareStatements } from '../trust/compare';
import { standingOf } from '../trust/standing';
import type { Fact, Known, PagePlan, Relation } from './facts';
import { isAboutItsOwnDay, isKeepable, leansOnPrevious } from './informative';

export interface Neighbourhood {
  /** What code could settle alone. These facts are not written. */
  relations: Map<Fact, Relation>;
  /** For the rest, the closest known statements, closest first. A fact that repeats its own source is in neither. */
  nearest: Map<Fact, Known[]>;
  /** The ids of the claims that are about to be retired. */
  leaving: Set<string>;
}

interface Filed {
  fact: Fact;
  plan: PagePlan;
}

const CANDIDATES = 6;
const MIN_CLOSENESS = 0.25;
/** A term that this many facts of a wave share picks none of them out. */
const COMMON_IN_WAVE = 200;

function closeness(a: Set<string>, b: Set<string>): number {
  return (shareIn(a, b) + shareIn(b, a)) / 2;
}

/** The prose that no claim rests on or will, each sentence filed with the nearest before it that was kept. */
function passedOver(db: Database, reading: SourceReading, kept: Filed[]): Filed[] {
  const { path } = reading.source;
  const cited = [...suppressions(db, path), ...claimsCiting(db, path).flatMap(({ evidence }) => evidence)];
  const taken = new Set(cited.flatMap(({ source, quote }) => (source === path ? reading.runsOf(quote).flat() : [])));
  const filings = new Map(kept.map((filed) => [filed.fact.sentence, filed]));
  let nearest = kept[0];
  return reading.sentences.flatMap((sentence) => {
    nearest = filings.get(sentence) ?? nearest;
    const isFree = !filings.has(sentence) && !taken.has(sentence) && sentence.form !== 'block' && isKeepable(sentence);
    return nearest && isFree ? { fact: { ...nearest.fact, sentence }, plan: nearest.plan } : [];
  });
}

/** `readings` are in the order that sources are compared in; `leaving` claims are about to be retired. */
export function relate(
  db: Database,
  plans: PagePlan[],
  readings: SourceReading[],
  leaving: Set<string>,
): Neighbourhood {
  const result: Neighbourhood = { relations: new Map(), nearest: new Map(), leaving };
  const nearestClaims = nearestClaimFinder(db);
  const { overruled } = standingOf(db);
  const earlier = new Map<string, Known[]>();
  const bySource = groupBy(
    plans.flatMap((plan) => plan.facts.map((fact) => ({ fact, plan, about: plan.title }))),
    ({ fact }) => fact.reading,
  );

  const waveSources = new Set(readings.map(({ source }) => source.path));
  // A fact's own page is always looked at: it may be in no text index, or say the same thing in other words.
  const onPage = new Map(
    plans.map(({ title, path }) => [
      title,
      (path ? claimsOnPage(db, path) : []).map((claim) => ({ claim, terms: termsOf(claim.text) })),
    ]),
  );
  const nearestOnPage = (terms: Set<string>, about: string): StoredClaim[] =>
    (onPage.get(about) ?? [])
      .map(({ claim, terms: own }) => ({ claim, score: closeness(terms, own) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, CANDIDATES / 2)
      .map(({ claim }) => claim);

  const candidatesFor = (fact: Fact, about: string): Known[] => {
    if (isAboutItsOwnDay(fact.sentence.text)) return [];
    const terms = termsOf(`${about} ${fact.sentence.text}`);
    const found = [...nearestClaims(terms, CANDIDATES), ...nearestOnPage(terms, about)];
    const stored = [...new Map(found.map((claim) => [claim.row, claim])).values()]
      .filter(({ id, evidence }) => {
        // A claim that loses this wave's evidence stays if another source holds it up.
        const staying = evidence.filter(({ source }) => !leaving.has(id) || !waveSources.has(source));
        return staying.length > 0 && staying.every(({ source }) => source !== fact.reading.source.path);
      })
      .map((claim): Known => ({ claim, text: claim.text, about: claim.pageTitle }));
    const sharing = [...terms].map((term) => earlier.get(term) ?? []).filter((list) => list.length <= COMMON_IN_WAVE);
    const inWave = [...countBy(sharing.flat(), (known) => known)].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);
    return [...stored, ...inWave.map(([known]) => known)]
      .map((known) => ({ known, score: closeness(terms, termsOf(`${known.about} ${known.text}`)) }))
      .filter(({ known, score }) => score >= MIN_CLOSENESS || ('claim' in known && known.about === about))
      .sort((a, b) => b.score - a.score)
      .map(({ known }) => known);
  };

  const settle = (fact: Fact, about: string, candidates: Known[]): Relation | undefined => {
    const { text, form } = fact.sentence;
    // Without a subject of its own, "It opened in 1987" is about whatever its page is about.
    const namesSubject = !leansOnPrevious(fact.sentence) && /\s\p{Lu}|^(?!The )\p{Lu}\S* (?:\S+ ){5}/u.test(text);
    const found = candidates.flatMap((known): Relation[] => {
      const isBlock =
        form === 'block' || ('claim' in known ? known.claim.isBlock : known.fact.sentence.form === 'block');
      const isComparable =
        (namesSubject || known.about === about || termsOf(text).size >= 7) && (!isBlock || known.text === text);
      const comparison = isComparable
        ? compareStatements(known.text, text, known.about === about ? about : '')
        : undefined;
      if (!comparison) return [];
      // Which of the two gives way to the other is worked out again when they are placed.
      const kind = comparison.relation === 'older' ? 'opposed' : comparison.relation;
      const isSetAside = 'claim' in known && overruled.has(known.claim.id);
      return isSetAside && kind !== 'same'
        ? []
        : [{ fact, known, kind, why: 'why' in comparison ? comparison.why : '' }];
    });
    return found.find(({ kind }) => kind === 'same') ?? found[0];
  };

  for (const reading of readings) {
    const seen = new Set<string>();
    const added: Known[] = [];
    for (const { fact, about } of bySource.get(reading) ?? []) {
      const { text } = fact.sentence;
      if (seen.has(`${about}\n${text}`)) continue;
      seen.add(`${about}\n${text}`);
      const candidates = candidatesFor(fact, about);
      const relation = settle(fact, about, candidates);
      if (relation) result.relations.set(fact, relation);
      else result.nearest.set(fact, candidates);
      if (relation?.kind !== 'same') added.push({ fact, text, about });
    }
    // A sentence that was not thought worth keeping is kept after all if it goes against a claim.
    const isAnyKnown = earlier.size > 0 || !!db.one('SELECT 1 FROM claims LIMIT 1');
    for (const { fact, plan } of isAnyKnown ? passedOver(db, reading, bySource.get(reading) ?? []) : []) {
      const relation = settle(fact, plan.title, candidatesFor(fact, plan.title).slice(0, 3));
      if (!relation || relation.kind === 'same' || seen.has(`${plan.title}\n${fact.sentence.text}`)) continue;
      seen.add(`${plan.title}\n${fact.sentence.text}`);
      plan.facts.push(fact);
      result.relations.set(fact, relation);
    }
    if (reading !== readings.at(-1))
      for (const known of added)
        for (const term of termsOf(`${known.about} ${known.text}`)) append(earlier, term, known);
  }
  return result;
}
