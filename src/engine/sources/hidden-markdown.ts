import { blocksOf } from '../markdown/blocks';

const HIDING = String.raw`\s(?:hidden\b|aria-hidden=["']?true|style=[^>]*(?:display:\s*none|visibility:\s*hidden|(?:opacity|font-size):\s*0(?![.\d]*[1-9])|[\s"';]color:\s*(?:white|#fff(?:fff)?\b|transparent)))`;
const OPENING = new RegExp(
  String.raw`(\x60+)[^\x60\n]+\1|<!--|%%|<(script|style|template|noscript|iframe)\b|<([a-z]\w*)(?=[^<>]{0,500}?${HIDING})`,
  'gi',
);

/** Where the element that opens at `start` ends. One that is never closed hides only its own tag. */
function endOfElement(text: string, tag: string, start: number): number {
  const tags = new RegExp(`<(/?)${tag}\\b[^>]*>`, 'gi');
  tags.lastIndex = start;
  let depth = 0;
  for (let match = tags.exec(text); match; match = tags.exec(text)) {
    depth += match[1] ? -1 : 1;
    if (depth === 0) return tags.lastIndex;
  }
  return start;
}

/** Markdown without the comments, scripts and hidden elements that no reader sees. Line numbers stay the same. */
export function withoutHiddenMarkup(text: string): string {
  if (!/<[!a-z]|%%/i.test(text)) return text;
  const code = blocksOf(text).filter(({ kind }) => kind === 'code');
  let [visible, copied, block] = ['', 0, 0];
  for (const { 0: opening, 1: ticks, 2: silent, 3: hidden, index } of text.matchAll(OPENING)) {
    while (code[block] && code[block]!.end <= index) block++;
    if (ticks || index < copied || (code[block]?.start ?? Infinity) <= index) continue;
    const tag = silent ?? hidden;
    const closing = opening === '%%' ? '%%' : '-->';
    const end = tag ? endOfElement(text, tag, index) : text.indexOf(closing, index + 2) + closing.length;
    if (end <= index + opening.length) continue;
    visible += text.slice(copied, index) + text.slice(index, end).replace(/[^\n]/g, '');
    copied = end;
  }
  return visible + text.slice(copied);
}
