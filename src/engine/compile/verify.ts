/** Stage 4: a restatement passes both gates, or its quotation takes its place. The model's relations are checked too. */
import { unique } from '../collections';
import type { Model } from '../models/model';
import type { Database } from '../store/database';
import { findSource } from '../store/sources';
import { sentencesOf } from '../text/sentences';
import { checkClaim } from '../trust/check';
import { yearIn } from '../trust/compare';
import { type Case, judge } from '../trust/judge';
import { TIER_WEIGHTS, tierOf } from '../trust/quality';
import { isReported } from '../trust/reading';
import type { Draft, DraftParagraph, Fact, PageDraft, Relation } from './facts';

/** One part of a page. */
export interface Written extends Pick<PageDraft, 'paragraphs' | 'relations' | 'fallbacks'> {
  title: string;
}

/** The names that a restatement of these facts may use beyond their own words. */
export function contextOf(title: string, facts: Fact[]): string {
  return unique([
    title,
    ...facts.flatMap(({ reading, sentence }) => [reading.attribution, ...sentence.references]),
  ]).join('; ');
}

function caseOf(sentence: string, facts: Fact[], title: string): Case {
  const authors = unique(facts.map(({ reading }) => reading.attribution)).join(' and ');
  return { sentence, quotes: facts.map((fact) => fact.sentence.text), context: `${title}; quoted from ${authors}` };
}

function passesCheck(text: string, facts: Fact[], context: string): boolean {
  const evidence = facts.map(({ sentence }) => sentence.text).join(' ');
  return sentencesOf(text).every((sentence) => checkClaim(sentence, evidence, context).ok);
}

/** "Newer" needs a later date, found by code, and a source of no lower quality. Otherwise it is a dispute. */
export function datedRelation(db: Database, relation: Relation): Relation {
  const { fact, known, kind } = relation;
  if (kind !== 'newer') return relation;
  const theirs =
    'fact' in known
      ? [known.fact.reading.source.facts]
      : known.claim.evidence.flatMap(({ source }) => findSource(db, source)?.facts ?? []);
  const ours = fact.reading.source.facts;
  const years = [yearIn(known.text), yearIn(fact.sentence.text)];
  const differInYearAlone = known.text.match(/\d[\d,.]*\d|\d/g)?.length === 1 && years.every(Boolean);
  const [before, after] = years.every(Boolean)
    ? years
    : [
        theirs
          .map(({ date }) => date ?? '9999')
          .sort()
          .at(-1),
        ours.date,
      ];
  const isLater = !differInYearAlone && !!before && !!after && after > before;
  const isNoWorse = theirs.every((facts) => TIER_WEIGHTS[tierOf(ours)] >= TIER_WEIGHTS[tierOf(facts)]);
  return isLater && isNoWorse ? relation : { ...relation, kind: 'opposed' };
}

function withQuotations(paragraphs: DraftParagraph[], rejected: Set<Draft>): DraftParagraph[] {
  const requoted = new Set([...rejected].flatMap(({ facts }) => facts));
  const quoted = new Set<Fact>();
  const said = new Set<string>();
  const lead = paragraphs[0]?.drafts[0];
  const settle = (draft: Draft): Draft[] => {
    // Beside the quotation of its only fact, a restatement would say the same thing twice.
    const isSpare = draft !== lead && draft.facts.every((fact) => requoted.has(fact));
    if (draft.restatement && !rejected.has(draft) && !isSpare) {
      const isRepeat = said.has(draft.restatement.text) || draft.facts.every((fact) => quoted.has(fact));
      said.add(draft.restatement.text);
      return isRepeat ? [] : [draft];
    }
    const fresh = draft.facts.filter((fact) => !quoted.has(fact));
    for (const fact of fresh) quoted.add(fact);
    return fresh.toSorted((a, b) => a.sentence.index - b.sentence.index).map((fact) => ({ facts: [fact] }));
  };
  return paragraphs
    .map(({ heading, drafts }) => ({ heading, drafts: drafts.flatMap(settle) }))
    .filter(({ drafts }) => drafts.length > 0);
}

function restatementsOf({ paragraphs }: Written): Draft[] {
  return paragraphs.flatMap(({ drafts }) => drafts).filter((draft) => draft.restatement);
}

function isAsserted({ fact, known }: Relation): boolean {
  return !isReported(fact.sentence.text) && !isReported(known.text);
}

/** The restatements and agreements that pass the code check, each as the judge is to see it. */
function casesOf(written: Written): Map<Draft | Relation, Case> {
  const { title, relations } = written;
  const cases = new Map<Draft | Relation, Case>();
  for (const draft of restatementsOf(written)) {
    const { text, context } = draft.restatement!;
    if (passesCheck(text, draft.facts, context)) cases.set(draft, caseOf(text, draft.facts, title));
  }
  for (const relation of relations.filter(isAsserted)) {
    const { kind, fact, known } = relation;
    if (kind === 'same' && passesCheck(known.text, [fact], known.about))
      cases.set(relation, caseOf(known.text, [fact], title));
  }
  return cases;
}

/** The parts share the judge's calls, so that its instructions are sent few times. */
export async function verify<Part extends Written>(parts: Part[], reviewer: Model | undefined): Promise<Part[]> {
  const cases = new Map(parts.flatMap((part) => [...casesOf(part)]));
  const answers = reviewer ? await judge(reviewer, [...cases.values()]) : [];
  const verdicts = new Map([...cases.keys()].map((item, index) => [item, answers[index]]));
  const holds = (relation: Relation): boolean =>
    relation.kind === 'same'
      ? !!verdicts.get(relation)
      : isAsserted(relation) && !passesCheck(relation.known.text, [relation.fact], '');
  return parts.map((part) => {
    const restated = restatementsOf(part);
    const unjudged = restated.filter((draft) => cases.has(draft) && verdicts.get(draft) === undefined);
    return {
      ...part,
      paragraphs: withQuotations(part.paragraphs, new Set(restated.filter((draft) => !verdicts.get(draft)))),
      relations: part.relations.filter(holds),
      fallbacks: [...part.fallbacks, ...unjudged.flatMap(({ facts }) => facts)],
    };
  });
}
