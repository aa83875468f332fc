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
