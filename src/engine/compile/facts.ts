/** The values that pass between the stages of a compile. */
import type { Sentence } from '../sources/sentences';
import type { SourceReading } from '../sources/source-reading';
import type { StoredClaim } from '../store/queries';

/** A source sentence that is worth keeping. */
export interface Fact {
  reading: SourceReading;
  sentence: Sentence;
  /** The subject that it was filed under. */
  topic: string;
  /** The section of its page that it belongs in; empty for the lead. */
  heading: string;
}

export interface PagePlan {
  /** Absent for a page that is still to be made. */
  path?: string;
  title: string;
  type: string;
  aliases: string[];
  facts: Fact[];
}

/** Something that the wiki says already, or that an earlier source of the same wave is about to add. */
export type Known = { text: string; about: string } & ({ claim: StoredClaim } | { fact: Fact });

export interface Relation {
  fact: Fact;
  known: Known;
  kind: 'same' | 'opposed' | 'newer';
  why: string;
}

/** A sentence for a page: a quotation of its one fact, or a restatement of up to three. */
export interface Draft {
  facts: Fact[];
  restatement?: { text: string; context: string };
}

export interface DraftParagraph {
  heading: string;
  drafts: Draft[];
}

export interface PageDraft {
  plan: PagePlan;
  paragraphs: DraftParagraph[];
  relations: Relation[];
  /** Facts that were quoted because a model call failed. */
  fallbacks: Fact[];
  /** The id of the page's first claim, if that is about to be retired. */
  replacedLead?: string;
}

/** Everything that a title or heading for these facts may draw its names from. */
export function groundsOf(facts: Fact[]): string {
  const parts = facts.flatMap(({ reading, sentence }) => [
    reading.source.facts.title,
    ...sentence.headings,
    sentence.text,
  ]);
  return [...new Set(parts)].join('\n');
}

/** The paragraphs without the facts that `isGone` picks. A sentence that loses one gives way to quotations of the rest. */
export function without(paragraphs: DraftParagraph[], isGone: (fact: Fact) => boolean): DraftParagraph[] {
  const remainsOf = (draft: Draft): Draft[] =>
    draft.facts.some(isGone) ? draft.facts.filter((fact) => !isGone(fact)).map((fact) => ({ facts: [fact] })) : [draft];
  return paragraphs
    .map(({ heading, drafts }) => ({ heading, drafts: drafts.flatMap(remainsOf) }))
    .filter(({ drafts }) => drafts.length > 0);
}

/** What these sources bring to the pages. */
export function draftsFrom(readings: Set<SourceReading>, drafts: PageDraft[]): PageDraft[] {
  return drafts.map((draft) => ({
    ...draft,
    paragraphs: without(draft.paragraphs, ({ reading }) => !readings.has(reading)),
    relations: draft.relations.filter(({ fact }) => readings.has(fact.reading)),
  }));
}
