import { diff3Merge } from 'node-diff3';
import { readFrontmatter, setFrontmatter } from '../markdown/frontmatter';
import type { Edit } from '../store/history';

/** A paragraph is one line, so lines are too coarse: a piece ends at a line end, a sentence's end or a citation marker. */
export function piecesOf(text: string): string[] {
  return text.split(/(?<=\n)(?!\r?\n)|(?<=[.!?。]|\[\^[\w-]{1,12}\])(?= |\[\^|\r?\n)/);
}

function mergePieces(base: string, ours: string, theirs: string): string | undefined {
  const regions = diff3Merge(piecesOf(ours), piecesOf(base), piecesOf(theirs));
  return regions.every((region) => region.ok) ? regions.flatMap((region) => region.ok).join('') : undefined;
}

/** Keys that follow from a page's claims. Where both sides changed one, the later value stands. */
const DERIVED_KEYS = ['status', 'confidence', 'updated'];

/** Neighbouring lines of frontmatter overlap for diff3, although their keys have nothing to do with each other. */
function mergeByKey(...texts: [base: string, ours: string, theirs: string]): string | undefined {
  const [base, ours, theirs] = texts.map((text) => {
    const { data, end, error } = readFrontmatter(text);
    return { data, isReadable: end > 1 && !error, head: text.slice(0, end), body: text.slice(end) };
  });
  if (!base?.isReadable || !ours?.isReadable || !theirs?.isReadable) return undefined;
  const differs = (key: string, a: typeof base, b: typeof base): boolean =>
    JSON.stringify(a.data[key]) !== JSON.stringify(b.data[key]);
  const changed = Object.keys({ ...base.data, ...ours.data }).filter((key) => differs(key, base, ours));
  const valuesOf = (keys: string[]): Record<string, unknown> =>
    Object.fromEntries(keys.map((key) => [key, ours.data[key]]));
  const clashing = changed.filter((key) => differs(key, base, theirs) && differs(key, ours, theirs));
  const commentsOf = (head: string): string => head.match(/(^|\s)#.*/gm)?.join() ?? '';
  if (commentsOf(base.head) !== commentsOf(ours.head) || clashing.some((key) => !DERIVED_KEYS.includes(key)))
    return undefined;
  const body = mergePieces(base.body, ours.body, theirs.body);
  const head = setFrontmatter(theirs.head, valuesOf(changed.filter((key) => !clashing.includes(key))));
  return body === undefined ? undefined : head + body;
}

/** Applies the step from `base` to `ours` to `theirs`. Undefined if the two overlap. */
export function mergeTexts(base: string | null, ours: string | null, theirs: string | null): string | null | undefined {
  if (theirs === base || theirs === ours) return ours;
  if (base === null || ours === null || theirs === null) return undefined;
  return mergePieces(base, ours, theirs) ?? mergeByKey(base, ours, theirs);
}

/** Whether `text` has every piece that the edit adds and none that it takes away, whatever was typed around them. */
function holdsEdit(before: string, after: string, text: string): boolean {
  const [old, wanted, present] = [before, after, text].map(
    (whole) => new Set(piecesOf(whole).map((piece) => piece.trim())),
  ) as [Set<string>, Set<string>, Set<string>];
  const altered = [...old, ...wanted].filter((piece) => piece && old.has(piece) !== wanted.has(piece));
  return altered.length > 0 && altered.every((piece) => present.has(piece) === wanted.has(piece));
}

/** People type at the end of a page, which is also where Ibid adds citations. Their lines go below its own. */
function mergeAboveTail(before: string, after: string, current: string): string | undefined {
  const lastLine = before.slice(before.trimEnd().lastIndexOf('\n') + 1);
  if (!lastLine.endsWith('\n') || !current.includes(lastLine)) return undefined;
  const end = current.lastIndexOf(lastLine) + lastLine.length;
  const tail = current.slice(end);
  // Those would be Ibid's own lines, from an earlier attempt.
  if (piecesOf(tail).some((piece) => piece.trim() && after.includes(piece.trim()))) return undefined;
  const head = mergeTexts(before, after, current.slice(0, end));
  return head ? head + tail : undefined;
}

/** Like `mergeTexts`, for an edit that has waited: it may have been applied once, and the file typed in since. */
export function mergeEdit({ before, after }: Edit, current: string | null): string | null | undefined {
  // A write that was killed leaves a new file empty.
  const merged = mergeTexts(before, after, before === null && current === '' ? null : current);
  if (merged !== undefined || after === null || current === null) return merged;
  return holdsEdit(before ?? '', after, current) ? current : mergeAboveTail(before ?? '', after, current);
}
