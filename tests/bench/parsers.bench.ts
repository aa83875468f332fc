/** Looks for input on which a parser's time grows faster than the input: each piece, and pairs of them, repeated. */
import { runInNewContext } from 'node:vm';
import { z } from 'zod';
import { mergeTexts } from '../../src/engine/changes/merge';
import { IbidError } from '../../src/engine/errors';
import { parseCitation } from '../../src/engine/markdown/citations';
import { withoutGenerated } from '../../src/engine/markdown/generated';
import { inert } from '../../src/engine/markdown/inert';
import { parsePage } from '../../src/engine/markdown/page';
import { plainText } from '../../src/engine/markdown/plain';
import { parseReply } from '../../src/engine/models/replies';
import { chunksOf } from '../../src/engine/sources/chunks';
import { fromMarkdown } from '../../src/engine/sources/extracted';
import { sentencesOfSource } from '../../src/engine/sources/sentences';
import { redactCredentials } from '../../src/engine/text/secrets';
import { boundedSentenceSpans } from '../../src/engine/text/sentences';
import { BLOCK_PIECES, INLINE_PIECES } from '../support/random-text';

const [SMALL, LARGE] = [8000, 64_000];
/** Eight times the input may take three times as long again, or any time that nobody would notice. */
const [MOST_GROWTH, UNNOTICED_MS, GIVE_UP_MS] = [24, 150, 3000];
const PAIRS = Number(process.env.PAIRS ?? 150);

const reply = z.object({ items: z.array(z.string()) });
const PARSERS: Record<string, (text: string) => unknown> = {
  citation: (text) => parseCitation('a.md', `[^a]: “${text}`),
  page: (text) => parsePage('a.md', `A ${text} z.[^a1b2c3]`),
  'plain text': (text) => plainText(text),
  'inert text': inert,
  'generated text': withoutGenerated,
  sentences: boundedSentenceSpans,
  chunks: (text) => chunksOf(sentencesOfSource(fromMarkdown(`A ${text} z`, 0, {}))),
  reply: (text) => parseReply(reply, `{"items": [${text}`),
  'whole reply': (text) => parseReply(reply, JSON.stringify({ items: [text] })),
  credentials: redactCredentials,
  merge: (text) => mergeTexts(`A.\n${text}\nZ.`, `B.\n${text}\nZ.`, `A.\n${text}\nY.`),
};
const PHRASES = ['” — [a](', 'A fact.[^a1b2c3] ', 'It is. ', '[[a|', '[a](', 'sk-', 'eyJ', 'token=', '<think>', '"a",'];

function cpuMs(parse: (text: string) => unknown, unit: string, length: number) {
  const text = unit.repeat(Math.ceil(length / unit.length));
  const start = process.cpuUsage();
  try {
    runInNewContext('run()', { run: () => parse(text) }, { timeout: GIVE_UP_MS });
  } catch (error) {
    if (error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return Infinity;
    if (!(error instanceof IbidError)) throw error;
  }
  return process.cpuUsage(start).user / 1000;
}

export async function evaluate() {
  const pieces = [...new Set([...INLINE_PIECES, ...BLOCK_PIECES, ...PHRASES])];
  const any = () => pieces[Math.floor(Math.random() * pieces.length)];
  const units = [...pieces, ...Array.from({ length: PAIRS }, () => any() + any())];
  const rows = Object.entries(PARSERS).map(([parser, parse]) => {
    const slow = units.flatMap((unit) => {
      const small = cpuMs(parse, unit, SMALL);
      if (small * (LARGE / SMALL) ** 2 < UNNOTICED_MS) return [];
      const large = cpuMs(parse, unit, LARGE);
      const isSlow = large > UNNOTICED_MS && large >= MOST_GROWTH * small;
      return isSlow ? `${JSON.stringify(unit)} ${Math.round(small)} → ${Math.round(large)} ms` : [];
    });
    if (slow.length > 0) console.log(`${parser}: ${slow.join(', ')}`);
    return { parser, patterns: units.length, 'growing too fast': slow.length };
  });
  console.table(rows);
}
