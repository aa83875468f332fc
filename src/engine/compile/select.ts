/** Stage 1: which sentences to keep, and under which topics. */
import { heaviestFirst, maxBy } from '../collections';
import type { IbidError } from '../errors';
import type { Model } from '../models/model';
import { badReply } from '../models/replies';
import type { Chunk } from '../sources/chunks';
import type { Sentence } from '../sources/sentences';
import type { Database } from '../store/database';
import { headingName, isGenericName, nameKey } from '../text/names';
import { isGroundedName } from '../trust/check';
import type { Fact } from './facts';
import { fillWithBest, informativeness, isKeepable, standsAlone } from './informative';
import type { Material } from './material';
import { cleanName } from '../trust/titles';
import { selectPrompt, type SelectReply } from './prompts/select';
import { quoteTopics } from './quote-topics';
import { pointedAt, splitting } from './splitting';
import type { Steering } from './steering';

export interface Selection {
  material: Material;
  /** Each with the model's topic for it, if there is one. */
  kept: { sentence: Sentence; topic?: string }[];
  /** Why a chunk was not read, by its key. */
  failures: Map<string, IbidError>;
}

/** The share of sentences to aim for, and the least that a model's choice is topped up to. */
export const SHARES = {
  brief: { aim: 0.3, least: 0.15 },
  standard: { aim: 0.55, least: 0.4 },
  thorough: { aim: 0.9, least: 0.7 },
};
const SHORT_SOURCE = 24;
const CATCH_ALL = 0.5;
/** A model that keeps more than this has not chosen, so code takes out the captions and signposts. */
const UNSELECTIVE = 0.8;

/** The model's topic for each sentence that it chose; empty where the name is of no use. */
function readTopics({ topics }: SelectReply, sentences: Sentence[], title: string): Map<Sentence, string> {
  const grounds = [title, ...sentences.flatMap(({ headings, text }) => [...headings, text])].join('\n');
  const chosen = new Map<Sentence, string>();
  for (const topic of topics) {
    const name = cleanName(headingName(topic.name));
    // Filing a whole chunk under the document's title says nothing that its headings do not say better.
    const isCatchAll = nameKey(name) === nameKey(title) && topic.sentences.length > sentences.length * CATCH_ALL;
    const usable = !isCatchAll && !isGenericName(name) && isGroundedName(name, grounds) ? name : '';
    for (const sentence of pointedAt(topic.sentences, sentences))
      if (!chosen.has(sentence)) chosen.set(sentence, usable);
  }
  if (chosen.size === 0 && topics.some((topic) => topic.sentences.length > 0))
    throw badReply('it points at sentence numbers that do not exist');
  return chosen;
}

/** It reads nothing of the wiki, so it can run ahead of an earlier wave's commit. */
export async function select(
  material: Material,
  steering: Steering,
  model: Model | undefined,
  onChunk: () => void,
): Promise<Selection> {
  const { reading, taken } = material;
  const { title } = reading.source.facts;
  const isShort = reading.sentences.length <= SHORT_SOURCE;
  const shares = isShort ? { aim: 1, least: 1 } : SHARES[steering.detail];
  const score = informativeness(reading.sentences, steering.purpose);
  const failures: Selection['failures'] = new Map();

  const askModel = async (chunk: Chunk, candidates: Sentence[]): Promise<Map<Sentence, string>> => {
    const ask = (sentences: Sentence[]): Promise<Map<Sentence, string>> => {
      const prompt = selectPrompt({
        title,
        sentences,
        purpose: steering.purpose,
        count: Math.ceil(sentences.length * shares.aim),
      });
      return model!.structured(prompt, (reply) => {
        const chosen = readTopics(reply, sentences, title);
        if (
          chosen.size === 0 &&
          !steering.purpose &&
          sentences.filter((sentence) => score(sentence) > 2).length > sentences.length / 2
        ) {
          throw badReply('it chose no sentence');
        }
        return chosen;
      });
    };
    const parts = await splitting(candidates, ask, (_sentences, error) => {
      failures.set(chunk.key, error);
      return new Map<Sentence, string>();
    });
    return new Map(parts.flatMap((part) => [...part]));
  };

  const keptOf = async (chunk: Chunk): Promise<Selection['kept']> => {
    const candidates = chunk.sentences.filter(isKeepable);
    const chosen = model && candidates.length > 0 ? await askModel(chunk, candidates) : new Map<Sentence, string>();
    onChunk();
    if (failures.has(chunk.key)) return [];
    // A model that leaves out much may be following the purpose, so its choice is then not topped up.
    const share = !model ? shares.aim : steering.purpose ? 0 : shares.least;
    const isUnselective = chosen.size > candidates.length * UNSELECTIVE && shares.aim < UNSELECTIVE;
    const kept = new Set(
      share === 1 ? candidates : [...chosen.keys()].filter((sentence) => !isUnselective || standsAlone(sentence)),
    );
    fillWithBest(kept, candidates, Math.ceil(candidates.length * share), score);
    return candidates
      .filter((sentence) => kept.has(sentence) && !taken.has(sentence))
      .map((sentence) => {
        const neighbours = [...chosen].filter(([other]) => other.headings.at(-1) === sentence.headings.at(-1));
        const topic = maxBy(neighbours, ([other]) => -Math.abs(other.index + 0.25 - sentence.index))?.[1];
        return { sentence, topic };
      });
  };

  const kept = await heaviestFirst(material.unread, ({ sentences }) => sentences.length, keptOf);
  return { material, kept: kept.flat(), failures };
}

/** Code files the sentences that no model did. */
export function factsOf(db: Database, { material: { reading }, kept }: Selection): Fact[] {
  const byCode = quoteTopics(db, reading);
  return kept.map(({ sentence, topic }) => ({
    reading,
    sentence,
    ...(topic ? { topic, heading: '' } : byCode(sentence)),
  }));
}
