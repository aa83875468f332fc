import { diff3Merge } from 'node-diff3';

/** A paragraph is one line, so lines are too coarse: a piece ends at a line end, a sentence's end or a citation marker. */
function piecesOf(text: string): string[] {
  return text.split(/(?<=\n)(?!\r?\n)|(?<=[.!?。]|\[\^[\w-]{1,12}\])(?= |\[\^|\r?\n)/);
}

/** Applies the step from `base` to `ours` to `theirs`. Undefined if the two overlap. */
export function mergeTexts(base: string | null, ours: string | null, theirs: string | null): string | null | undefined {
  if (theirs === base || theirs === ours) return ours;
  if (base === null || ours === null || theirs === null) return undefined;
  const regions = diff3Merge(piecesOf(ours), piecesOf(base), piecesOf(theirs));
  return regions.every((region) => region.ok) ? regions.flatMap((region) => region.ok).join('') : undefined;
}
