/** Text that Ibid regenerates, between marker comments in a file that may also hold a person's own. */
import { hashText } from '../text/hash';
import { lineEndOf } from './splice';

const GENERATED = /(\r?\n){0,2}<!-- ibid:begin (\w+) -->\r?\n([\s\S]*?)\r?\n<!-- ibid:end -->(\r?\n)?/;

const fingerprint = (markdown: string): string => hashText(markdown.replaceAll('\r', '')).slice(0, 8);

export function withoutGenerated(text: string): string {
  return text.replace(GENERATED, '\n\n');
}

/**
 * Puts `markdown` between the markers, or removes them if it is empty; null means that nothing is left of the
 * file. Lines typed between the markers move below them: they are those in neither `previous` nor `markdown`.
 */
export function setGenerated(text: string | null, markdown: string, previous: string): string | null {
  const current = text ?? '';
  const eol = lineEndOf(current);
  const match = GENERATED.exec(current);
  const before = match ? current.slice(0, match.index) : current;
  let after = match ? current.slice(match.index + match[0].length) : '';
  if (match && match[3] !== previous && match[2] !== fingerprint(match[3]!)) {
    const generated = new Set(`${previous}\n${markdown}`.split('\n'));
    const typed = match[3]!.split(/\r?\n/).filter((line) => line.trim() && !generated.has(line));
    if (typed.length > 0) after = eol + typed.join(eol) + eol + after;
  }
  if (!markdown) return match ? before + after || null : text;
  const block = `<!-- ibid:begin ${fingerprint(markdown)} -->\n${markdown}\n<!-- ibid:end -->\n`;
  return before + (before ? eol + eol : '') + block.replaceAll('\n', eol) + after;
}
