export interface Span {
  start: number;
  end: number;
}

const ABBREVIATIONS = new Set(
  `fig figs eq eqs eqn sec sect ch chap tab ref refs vol vols pp ed eds al cf vs viz ca approx dr mr mrs ms prof st mt jr
   sr inc ltd co corp dept univ gen gov sen rep rev lt col sgt capt jan feb apr jun jul aug sep sept oct nov dec resp
   abb bzw vgl ggf evtl sog nr bsp def bem kap mio mrd tsd inkl zzgl bspw mme mlle sra`.split(/\s+/),
);
const MONTH_AFTER_ORDINAL =
  /^(Januar|Jänner|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhundert)\b|^(April|August|September|November) \d{4}/;
/** German writes "im 2. Weltkrieg" for "in the 2nd World War". */
const ENDS_IN_ORDINAL =
  /(?<!\p{L}|\bI )(am|im|vom|zum|zur|beim|der|die|das|dem|den|des|seine[mnrs]?|ihre[mnrs]?) \d{1,3}$/iu;
// A wikilink or struck-out text is matched so that it is stepped over: it may hold a full stop.
const BOUNDARY =
  /\[\[[^\]\n]{1,300}\]\]|~~(?=[^\s~])[^~]{1,800}(?<=\S)~~|[。！？]+[”’」』）]*\s*|[.!?؟।](?:\\?["'”’»)\]*_]){0,4}(?:\[\^?[\w,–-]{1,20}\]){0,9}\s+/g;
const OPENING_MARKUP = /^(?:\[\[(?:[^\]|]*\|)?|[\\*_("“>\s])*/;

/** Prose with no full stop is cut at this length, so that any sentence fits a prompt. */
const MAX_SENTENCE = 900;

function endsSentence(text: string, start: number, mark: number, next: number): boolean {
  if (text[mark] === '[' || text[mark] === '~') return false;
  if (!/[.!?]/.test(text[mark]!)) return true;
  const following = text.slice(next, next + 200).replace(OPENING_MARKUP, '');
  if (/^\p{Ll}(?!\p{Ll}?\p{Lu})/u.test(following)) return false;
  if (text[mark] !== '.') return true;
  const isSpacedEllipsis = /^[.,;]/.test(following) || text.slice(mark - 2, mark) === '. ';
  if (isSpacedEllipsis) return false;
  const before = text.slice(Math.max(start, mark - 24), mark);
  const word = /[\p{L}\p{N}.]*$/u.exec(before)![0];
  if (/^\d{1,2}(\.\d+)*$/.test(word) && (word === before.trimStart() || MONTH_AFTER_ORDINAL.test(following)))
    return false;
  if (ENDS_IN_ORDINAL.test(before)) return false;
  if (/^(no|nos|p|art)$/i.test(word)) return !/^\d/.test(following);
  const isInitials = /^(\p{L}\.)*\p{L}$/u.test(word) && word.toLowerCase() !== word.toUpperCase();
  if (isInitials) return /^(The|It|This|These|In|They|However|But|We)\s/.test(following) && !/^(e\.g|i\.e)$/.test(word);
  return !ABBREVIATIONS.has(word.toLowerCase());
}

function pushTrimmed(spans: Span[], text: string, start: number, end: number): void {
  while (start < end && /\s/.test(text[start]!)) start++;
  while (end > start && /\s/.test(text[end - 1]!)) end--;
  if (end > start) spans.push({ start, end });
}

/** The sentences of one paragraph. Together they hold all of its text but the white space between them. */
export function sentenceSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const { 0: boundary, index } of text.matchAll(BOUNDARY)) {
    const next = index + boundary.length;
    if (!endsSentence(text, start, index, next)) continue;
    pushTrimmed(spans, text, start, next);
    start = next;
  }
  pushTrimmed(spans, text, start, text.length);
  return spans;
}

export function sentencesOf(text: string): string[] {
  return sentenceSpans(text).map(({ start, end }) => text.slice(start, end));
}

/** Like `sentenceSpans`, with overlong sentences cut at a line end, clause or space. */
export function boundedSentenceSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (let { start, end } of sentenceSpans(text)) {
    while (end - start > MAX_SENTENCE) {
      const window = text.slice(start, start + MAX_SENTENCE).replace(/[\ud800-\udbff]$/, '');
      const breaks = ['\n', '; ', '；', '. ', ', ', '，', ' '].map((mark) => window.lastIndexOf(mark) + 1);
      const cut = start + (breaks.find((at) => at > MAX_SENTENCE / 4) ?? window.length);
      pushTrimmed(spans, text, start, cut);
      start = cut;
    }
    pushTrimmed(spans, text, start, end);
  }
  return spans;
}
