import { hashText } from '../text/hash';
import { clipToTokens, estimateTokens } from '../text/tokens';
import { foldSpace } from '../text/words';
import type { Sentence } from './sentences';

export interface Chunk {
  /** The same for the same sentences, wherever they stand. */
  key: string;
  sentences: Sentence[];
}

/** Sized so that a chunk, its instructions and the reply fit a window of 4,096 tokens. */
const MAX_TOKENS = 1700;
const MIN_TOKENS = 600;
const NUMBERING_TOKENS = 4;
const BLOCK_PREVIEW_TOKENS = 80;

/** A sentence as a prompt shows it. A table, formula or code block is only pointed at, so its start is enough. */
export function promptText({ form, text }: Pick<Sentence, 'form' | 'text'>): string {
  return form === 'block' ? `(block) ${foldSpace(clipToTokens(text, BLOCK_PREVIEW_TOKENS))}` : text;
}

export function promptTokens(sentence: Sentence): number {
  return estimateTokens(promptText(sentence)) + NUMBERING_TOKENS;
}

/** Lowest is the best place to cut: at an outer heading, then a paragraph, with the content breaking ties. */
function cutRank(sentence: Sentence, previous: Sentence | undefined): number {
  const depth = sentence.headings.findIndex((heading, level) => heading !== previous?.headings[level]);
  const structure = depth >= 0 ? depth : sentence.paragraph === previous?.paragraph ? 9 : 8;
  return structure + parseInt(hashText(sentence.quote).slice(0, 8), 16) / 2 ** 32;
}

/** Boundaries depend on content and not on position, so a small edit changes one chunk. */
export function chunksOf(sentences: Sentence[]): Chunk[] {
  const ranks = sentences.map((sentence, index) => cutRank(sentence, sentences[index - 1]));
  const before = [0];
  for (const [index, sentence] of sentences.entries()) {
    const opensSection = ranks[index]! < 8;
    before.push(
      before[index]! + promptTokens(sentence) + (opensSection ? estimateTokens(sentence.headings.at(-1) ?? '') : 0),
    );
  }

  const chunks: Chunk[] = [];
  const pending: [number, number][] = sentences.length > 0 ? [[0, sentences.length]] : [];
  while (pending.length > 0) {
    const [start, end] = pending.pop()!;
    const total = before[end]! - before[start]!;
    if (total <= MAX_TOKENS || end - start === 1) {
      const part = sentences.slice(start, end);
      chunks.push({ key: hashText(part.flatMap(({ quote, text }) => [quote, text]).join('\n')), sentences: part });
      continue;
    }
    let cut: number | undefined;
    for (let at = start + 1; at < end; at++) {
      const smallerSide = Math.min(before[at]! - before[start]!, before[end]! - before[at]!);
      if (smallerSide >= MIN_TOKENS && (cut === undefined || ranks[at]! < ranks[cut]!)) cut = at;
    }
    cut ??= (start + end) >> 1;
    pending.push([cut, end], [start, cut]);
  }
  return chunks;
}
