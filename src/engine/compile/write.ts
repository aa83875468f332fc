/** Stage 3: a page's new facts become prose, in parts that are written and verified in parallel. */
import { batchesOf, groupBy, sum, unique } from '../collections';
import { SEE_ALSO } from '../markdown/page-edits';
import type { Model } from '../models/model';
import { badReply } from '../models/replies';
import { promptTokens } from '../sources/chunks';
import type { Database } from '../store/database';
import { claimsOnPage } from '../store/queries';
import { nameKey } from '../text/names';
import { sentencesOf } from '../text/sentences';
import { estimateTokens } from '../text/tokens';
import { foldSpace } from '../text/words';
import {
  type Draft,
  type DraftParagraph,
  type Fact,
  groundsOf,
  type Known,
  type PageDraft,
  type PagePlan,
  type Relation,
} from './facts';
import { standsAlone } from './informative';
import { cleanName, isGroundedHeading } from './page-names';
import { knownLine, type WriteInput, writePrompt, type WriteReply } from './prompts/write';
import { inArticleOrder, quotedParagraphs } from './quotations';
import type { Neighbourhood } from './relate';
import { pointedAt, splitting } from './splitting';
import { contextOf, datedRelation, verify, type Written } from './verify';

export interface Writers {
  author: Model;
  reviewer: Model | undefined;
  /** The user's own words on how pages should be written. */
  guidance?: string;
}

/** Replies set the time of a compile, so parts are small. With their known claims they fit 4,096 tokens. */
export const PART_TOKENS = 700;
const KNOWN_TOKENS = 500;
const MAX_EVIDENCE = 3;
/** A model may skip this share of its sentences. More than that is taken for a failure to write them. */
const MAX_SKIPPED = 0.4;

/** Whole topics where they fit. */
function partsOf(facts: Fact[]): Fact[][] {
  const weight = ({ sentence }: Fact): number => promptTokens(sentence) + 6;
  const topics = [...groupBy(facts, ({ heading }) => heading).values()].flatMap((topic) =>
    batchesOf(topic, PART_TOKENS, weight),
  );
  return batchesOf(topics, PART_TOKENS, (topic) => sum(topic, weight)).map((part) => part.flat());
}

/** Every fact's closest statement before any fact's second closest. */
function knownFor(facts: Fact[], { nearest }: Neighbourhood): Known[] {
  const ranked = [0, 1, 2].flatMap((place) => facts.flatMap((fact) => nearest.get(fact)?.[place] ?? []));
  let tokens = 0;
  return [...new Map(ranked.map((known) => [known.text, known])).values()].filter(
    (known) => (tokens += estimateTokens(knownLine(known)) + 3) <= KNOWN_TOKENS,
  );
}

function readDrafts(title: string, facts: Fact[], text: string): Draft[] {
  const isQuotation =
    !text ||
    facts.length > MAX_EVIDENCE ||
    facts.some(({ sentence }) => sentence.form === 'block') ||
    sentencesOf(text).every((said) => facts.some(({ sentence }) => sentence.text === said));
  if (isQuotation) return facts.map((fact) => ({ facts: [fact] }));
  return facts.length > 0 ? [{ facts, restatement: { text, context: contextOf(title, facts) } }] : [];
}

function readWritten(reply: WriteReply, input: WriteInput, { nearest }: Neighbourhood): Written {
  const { title, facts, known, needsLead, sections } = input;
  const grounds = [title, ...sections, groundsOf(facts)].join('\n');
  let heading = '';
  const paragraphs = reply.paragraphs.flatMap((paragraph, index): DraftParagraph[] => {
    const drafts = paragraph.sentences.flatMap(({ from, text }) =>
      readDrafts(title, pointedAt(from, facts), foldSpace(text)),
    );
    if (drafts.length === 0) return [];
    const proposed = cleanName(paragraph.heading);
    const isUsable =
      isGroundedHeading(proposed, grounds) && ![title, SEE_ALSO].some((name) => nameKey(name) === nameKey(proposed));
    const isLead = needsLead && (index === 0 || (!proposed && !drafts[0]!.facts[0]!.heading));
    heading = isLead ? '' : isUsable ? proposed : drafts[0]!.facts[0]!.heading || heading;
    return [{ heading, drafts }];
  });
  const relations = reply.relations.flatMap(({ sentence, known: number, is: kind }): Relation[] => {
    const fact = facts[sentence - 1];
    // A model's word alone cannot tie a sentence to a claim that it has nothing in common with.
    const target = fact && nearest.get(fact)?.find(({ text }) => text === known[number - 1]?.text);
    return target ? [{ fact, known: target, kind, why: 'A model read the two as incompatible.' }] : [];
  });
  if (paragraphs.length + relations.length === 0 && pointedAt(reply.skip, facts).length < facts.length)
    throw badReply('it points at no sentence that exists');
  return {
    paragraphs,
    relations: [...new Map(relations.map((relation) => [relation.fact, relation])).values()],
    fallbacks: [],
  };
}

/** Takes out what became a relation, and quotes what the model passed over without saying so. */
function accountFor(facts: Fact[], skipped: Fact[], verified: Written): Written {
  const related = new Set(verified.relations.map(({ fact }) => fact));
  const withoutRelated = (draft: Draft): Draft[] =>
    draft.facts.some((fact) => related.has(fact))
      ? draft.facts.filter((fact) => !related.has(fact)).map((fact) => ({ facts: [fact] }))
      : [draft];
  const paragraphs = verified.paragraphs
    .map(({ heading, drafts }) => ({ heading, drafts: drafts.flatMap(withoutRelated) }))
    .filter(({ drafts }) => drafts.length > 0);
  const used = new Set([...related, ...paragraphs.flatMap(({ drafts }) => drafts.flatMap((draft) => draft.facts))]);
  const maySkip = skipped.filter(({ sentence }) => standsAlone(sentence)).length <= facts.length * MAX_SKIPPED;
  const passedOver = facts.filter(
    (fact) => !used.has(fact) && !(skipped.includes(fact) && (maySkip || !standsAlone(fact.sentence))),
  );
  return { ...verified, paragraphs: [...paragraphs, ...quotedParagraphs(passedOver, false)] };
}

async function writePart(
  input: WriteInput,
  neighbourhood: Neighbourhood,
  { author, reviewer, guidance }: Writers,
): Promise<Written[]> {
  const opensPage = (facts: Fact[]): boolean => input.needsLead && facts[0] === input.facts[0];
  const ask = async (facts: Fact[]): Promise<Written> => {
    const part = { ...input, guidance, facts, known: knownFor(facts, neighbourhood), needsLead: opensPage(facts) };
    const { written, skipped } = await author.structured(writePrompt(part), (reply) => ({
      written: readWritten(reply, part, neighbourhood),
      skipped: pointedAt(reply.skip, facts),
    }));
    return accountFor(facts, skipped, await verify(input.title, written, reviewer));
  };
  return splitting(input.facts, ask, (facts) => ({
    paragraphs: quotedParagraphs(facts, opensPage(facts)),
    relations: [],
    fallbacks: facts,
  }));
}

/** With no writers, the page is made of quotations. `leaving` claims are about to be retired. */
export async function writePage(
  db: Database,
  plan: PagePlan,
  neighbourhood: Neighbourhood,
  leaving: Set<string>,
  writers: Writers | undefined,
  onWritten: (facts: number) => void,
): Promise<PageDraft & Written> {
  const staying = (plan.path ? claimsOnPage(db, plan.path) : []).filter(({ id }) => !leaving.has(id));
  const needsLead = staying.length === 0;
  const facts = inArticleOrder(
    plan.title,
    plan.facts.filter((fact) => neighbourhood.nearest.has(fact)),
    needsLead,
  );
  const sections = unique(staying.map(({ section }) => section)).filter(Boolean);
  const parts = writers
    ? await Promise.all(
        partsOf(facts).map(async (part, index) => {
          const written = await writePart(
            { title: plan.title, facts: part, known: [], needsLead: needsLead && index === 0, sections },
            neighbourhood,
            writers,
          );
          onWritten(part.length);
          return written;
        }),
      )
    : [[{ paragraphs: quotedParagraphs(facts, needsLead), relations: [], fallbacks: [] }]];
  const relations = [
    ...plan.facts.flatMap((fact) => neighbourhood.relations.get(fact) ?? []),
    ...parts.flat().flatMap((part) => part.relations),
  ];
  return {
    plan,
    paragraphs: parts.flat().flatMap((part) => part.paragraphs),
    relations: relations.map((relation) => datedRelation(db, relation)),
    fallbacks: parts.flat().flatMap((part) => part.fallbacks),
  };
}
