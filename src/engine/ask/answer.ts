import { z } from 'zod';
import { unique } from '../collections';
import type { ContextItem, Quotation } from '../search/context';

export interface AnswerSentence {
  text: string;
  /** "quoted" is verbatim; "checked" passed the check against its citations; "unverified" did not. */
  status: 'quoted' | 'checked' | 'unverified';
  mark?: ContextItem['mark'];
  scope?: string;
  quotations: Quotation[];
  /** The ids of the claims that it rests on. */
  claims: string[];
  /** Whether a new paragraph starts with it. */
  opensParagraph?: boolean;
}

const quotation = z.object({
  source: z.string(),
  quote: z.string(),
  name: z.string(),
  fragment: z.string().optional(),
  firstLine: z.number().optional(),
  version: z.string().optional(),
  wiki: z.string().optional(),
});
const link = z.object({ path: z.string(), title: z.string(), kind: z.string().optional() });

/** Answers are stored in users' folders, as part of conversations. */
export const answerSchema = z.object({
  /** Plain text, with "[1]" for the first citation. */
  answer: z.string(),
  citations: z.array(quotation),
  /** Whether the wiki does not know. */
  gap: z.boolean(),
  /** "state" is live data about the wiki, and "manual" is Ibid's own documentation. */
  from: z.enum(['wiki', 'state', 'manual']),
  sentences: z.array(
    z.object({
      text: z.string(),
      status: z.enum(['quoted', 'checked', 'unverified']),
      mark: z.enum(['disputed', 'superseded']).optional(),
      scope: z.string().optional(),
      citations: z.array(z.int()),
      claims: z.array(z.string()),
      opensParagraph: z.boolean().optional(),
    }),
  ),
  /** The parts of a compound question that the wiki does not answer. */
  unanswered: z.array(z.string()),
  /** The question with the subject that earlier turns gave it, if they did. */
  goal: z.string().optional(),
  /** What to search for, after a gap. */
  searches: z.array(z.string()),
  /** The pages that live data is about, or after a gap those that come closest. */
  pages: z.array(link),
  /** The model that wrote it. */
  model: z.string().optional(),
  cached: z.boolean().optional(),
});
export type Answer = z.infer<typeof answerSchema>;
export type PageLink = z.infer<typeof link>;

const GAP = 'The wiki does not answer this.';
const NOTES = {
  disputed: ' (sources disagree)',
  superseded: ' (superseded by a later source)',
  unverified: ' (unverified: not found in the sources)',
};

/** Numbers the citations in the order they are used. No citations make a gap. */
export function answerOf(parts: AnswerSentence[], unanswered: string[] = []): Answer {
  const citations: Quotation[] = [];
  const numberOf = ({ source, quote, name, fragment, firstLine, version, wiki }: Quotation): number =>
    citations.findIndex((known) => known.source === source && known.quote === quote && known.wiki === wiki) + 1 ||
    citations.push({ source, quote, name, fragment, firstLine, version, wiki });
  const sentences = parts.map(({ quotations, ...sentence }) => ({
    ...sentence,
    citations: unique(quotations.map(numberOf)),
  }));
  const text = sentences.map(({ text: words, status, mark, scope, citations: numbers, opensParagraph }) => {
    const note = status === 'unverified' ? NOTES.unverified : mark ? NOTES[mark] : scope ? ` (scope: ${scope})` : '';
    return `${opensParagraph ? '\n\n' : ' '}${words}${note} ${numbers.map((number) => `[${number}]`).join('')}`.trimEnd();
  });
  const gap = citations.length === 0;
  const open = gap ? [] : unanswered;
  const answer = [gap ? GAP : '', ...text, ...open.map((part) => `\n\nThe wiki does not answer: ${part}`)]
    .join('')
    .trim();
  return { answer, citations, gap, from: 'wiki', sentences, unanswered: open, searches: [], pages: [] };
}

export function liveAnswer(answer: string, pages: PageLink[]): Answer {
  return { answer, citations: [], gap: false, from: 'state', sentences: [], unanswered: [], searches: [], pages };
}
