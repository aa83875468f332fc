import type { ContextItem, Quotation } from '../search/context';

export interface AnswerSentence {
  text: string;
  /** "quoted" is verbatim; "checked" passed the check against its citations; "unverified" did not. */
  status: 'quoted' | 'checked' | 'unverified';
  mark?: ContextItem['mark'];
  quotations: Quotation[];
  /** Whether a new paragraph starts with it. */
  opensParagraph?: boolean;
}

export interface Answer {
  /** Plain text, with "[1]" for the first citation. */
  answer: string;
  citations: Quotation[];
  /** Whether the wiki does not know. */
  gap: boolean;
  sentences: (Omit<AnswerSentence, 'quotations'> & { citations: number[] })[];
}

const GAP = 'The wiki does not answer this.';
const NOTES = {
  disputed: ' (sources disagree)',
  superseded: ' (superseded by a later source)',
  unverified: ' (unverified: not found in the sources)',
};

/** Numbers the citations in the order they are used. No sentences make a gap. */
export function answerOf(parts: AnswerSentence[]): Answer {
  const citations: Quotation[] = [];
  const numberOf = ({ source, quote, name, fragment, firstLine, version }: Quotation): number =>
    citations.findIndex((known) => known.source === source && known.quote === quote) + 1 ||
    citations.push({ source, quote, name, fragment, firstLine, version });
  const sentences = parts.map(({ quotations, ...sentence }) => ({
    ...sentence,
    citations: [...new Set(quotations.map(numberOf))],
  }));
  const text = sentences.map(({ text: words, status, mark, citations: numbers, opensParagraph }) => {
    const note = status === 'unverified' ? NOTES.unverified : mark ? NOTES[mark] : '';
    return `${opensParagraph ? '\n\n' : ' '}${words}${note} ${numbers.map((number) => `[${number}]`).join('')}`.trimEnd();
  });
  const gap = citations.length === 0;
  return { answer: [gap ? GAP : '', ...text].join('').trim(), citations, gap, sentences };
}
