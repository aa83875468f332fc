import { sum } from '../collections';
import type { Cost } from '../models/ledger';
import { pricerFor } from '../models/prices';
import { promptTokens } from '../sources/chunks';
import { readConfig } from '../store/config';
import type { Source } from '../store/sources';
import type { Wiki } from '../wiki';
import { materialOf } from './material';
import { SHARES } from './select';
import { CALL_TOKENS } from './write';

export interface Estimate extends Cost {
  calls: number;
  /** Whether it is large enough to ask first. */
  isLarge: boolean;
}

const INSTRUCTION_TOKENS = 330;
const LARGE = { dollars: 0.25, tokens: 100_000 };

/** What a compile will take, from the length of the parts that it has to read. It calls no model. */
export async function estimateCompile(wiki: Wiki, sources: Source[], afresh: boolean): Promise<Estimate> {
  const choice = await wiki.models.settings.choiceFor('compile');
  if (choice.provider === 'none') return { calls: 0, inputTokens: 0, outputTokens: 0, dollars: 0, isLarge: false };
  const chunks = (await Promise.all(sources.map((source) => materialOf(wiki, source, afresh)))).flatMap(
    ({ unread }) => unread,
  );
  const read = sum(chunks, ({ sentences }) => sum(sentences, promptTokens));
  const kept = read * SHARES[(await readConfig(wiki.folder)).detail].aim;
  const writes = Math.ceil((kept * 1.6) / CALL_TOKENS);
  const calls = chunks.length + Math.ceil(chunks.length / 8) + Math.ceil(writes * 1.5);
  // Each kept sentence is read by the writer, then by the judge beside its restatement.
  const inputTokens = Math.round(read + kept * 3 + calls * INSTRUCTION_TOKENS);
  const outputTokens = Math.round(read * 0.1 + kept * 1.1);
  const dollars = (await pricerFor(choice))({ input: inputTokens, output: outputTokens });
  return {
    calls,
    inputTokens,
    outputTokens,
    dollars,
    isLarge: (dollars ?? 0) > LARGE.dollars || inputTokens + outputTokens > LARGE.tokens,
  };
}
