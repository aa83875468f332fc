import { blocksOf } from '../markdown/blocks';

const HIDING = String.raw`\s(?:hidden\b|aria-hidden=["']?true|style=[^>]*(?:display:\s*none|visibility:\s*hidden|(?:opacity|font-size):\s*0(?![.\d]*[1-9])|[\s"';]color:\s*(?:white|#fff(?:fff)?\b|transparent)))`;
const OPENING = new RegExp(
  String.raw`(\x60+)[^\x60\n]+\1|<!--|%%|<(script|style|template|noscript|iframe)\b|<([a-z]\w*)(?=[^<>]{0,500}?${HIDING})`,
  'gi',
);

/** Where each element of one name ends, by where it starts. One that is never closed is not among them. */
function endsOfElements(text: string, tag: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: whole, 1: isClosing, index } of text.matchAll(new RegExp(`<(/?)${tag}\\b[^<>]*>`, 'gi'))) {
    if (!isClosing) open.push(index);
    else if (open.length > 0) ends.set(open.pop()!, index + whole.length);
  }
  return ends;
}

/** Markdown without the comments, scripts and hidden elements that no reader sees. Line numbers stay the same. */
export function withoutHiddenMarkup(text: string): string {
  if (!/<[!a-z]|%%/i.test(text)) return text;
  const code = blocksOf(text).filter(({ kind }) => kind === 'code');
  const elements = new Map<string, Map<number, number>>();
  const endOfElement = (tag: string, start: number): number =>
    (elements.get(tag) ?? elements.set(tag, endsOfElements(text, tag)).get(tag)!).get(start) ?? start;
  const lastCommentEnd = text.lastIndexOf('-->');
  let [visible, copied, block] = ['', 0, 0];
  for (const { 0: opening, 1: ticks, 2: silent, 3: hidden, index } of text.matchAll(OPENING)) {
    while (code[block] && code[block]!.end <= index) block++;
    if (ticks || index < copied || (code[block]?.start ?? Infinity) <= index) continue;
    if (opening === '<!--' && index > lastCommentEnd) continue;
    const tag = silent ?? hidden;
    const closing = opening === '%%' ? '%%' : '-->';
    const end = tag ? endOfElement(tag, index) : text.indexOf(closing, index + 2) + closing.length;
    if (end <= index + opening.length) continue;
    visible += text.slice(copied, index) + text.slice(index, end).replace(/[^\n]/g, '');
    copied = end;
  }
  return visible + text.slice(copied);
}
