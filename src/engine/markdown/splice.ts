import type { Span } from '../text/sentences';

export interface Splice extends Span {
  insert: string;
}

/** Applies splices given in the original's offsets. Removals may overlap; insertions at one offset keep their order. */
export function splice(text: string, splices: Splice[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end, insert } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, Math.max(copied, start)) + insert;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}

export function lineEndOf(text: string): string {
  return /^[^\n]*\r\n/.test(text) ? '\r\n' : '\n';
}

/** The whole lines that a span touches, with the last one's line end. */
export function wholeLines(text: string, { start, end }: Span): Span {
  const lineEnd = text.indexOf('\n', end);
  return { start: start && text.lastIndexOf('\n', start - 1) + 1, end: lineEnd < 0 ? text.length : lineEnd + 1 };
}

/** Splices that remove the lines of these spans, and the blank line that would be left doubled. */
export function lineRemovals(text: string, spans: Span[]): Splice[] {
  const merged: Span[] = [];
  for (const lines of spans.map((span) => wholeLines(text, span)).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && !text.slice(last.end, lines.start).trim()) last.end = Math.max(last.end, lines.end);
    else merged.push(lines);
  }
  return merged.map(({ start, end }) => {
    const blankBefore = /\n(\r?\n)$/.exec(text.slice(Math.max(0, start - 3), start))?.[1] ?? '';
    const endsBlock = end === text.length || /^\r?\n/.test(text.slice(end, end + 2));
    return { start: endsBlock ? start - blankBefore.length : start, end, insert: '' };
  });
}
