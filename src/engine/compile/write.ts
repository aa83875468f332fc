/** Stage 3: the new facts of a wave's pages become prose, in calls that run in parallel. */
import { batchesOf, evenlyPacked, groupBy, heaviestFirst, sum, unique, uniqueBy } from '../collections';
import type { Model } from '../models/model';
import { promptTokens } from '../sources/chunks';
import type { Database } from '../store/database';
import { claimsOnPage } from '../store/queries';
import { estimateTokens } from '../text/tokens';
import type { Fact, Known, PageDraft, PagePlan } from './facts';
import { articleLines, type Article, knownLine, labelsOf, writePrompt } from './prompts/write';
import { inArticleOrder } from './quotations';
import { accountFor, type Part, quotedPart, readParts } from './read-prose';
import type { Neighbourhood } from './relate';
import { splitting } from './splitting';
import { datedRelation, verify } from './verify';

export interface Writers {
  author: Model;
  reviewer: Model | undefined;
  /** The user's own words on how pages should be written. */
  guidance?: string;
}

export interface WritingProgress {
  onWritten: (facts: number) => void;
  /** Called once, when too few calls are left to keep the model busy. */
  onSlack: () => void;
}

/** Replies set the time of a compile, so a long page is written in parts. */
const PART_TOKENS = 700;
/** Short parts share a call, and so its instructions. With its reply, a call fits 4,096 tokens. */
export const CALL_TOKENS = 1100;
const KNOWN_TOKENS = 500;

/** Weighs each of these facts with its labels. What a reply does not repeat, such as those, counts half. */
function scalesFor(facts: Fact[]): (fact: Fact) => number {
  const labels = new Map(facts.map((fact, index) => [fact, labelsOf(fact, facts[index - 1])]));
  return (fact) => promptTokens(fact.sentence) + 6 + estimateTokens(labels.get(fact)!) / 2;
}

const knownTokens = (known: Known): number => estimateTokens(knownLine(known)) + 3;

function weightOf(part: Article): number {
  return sum(part.facts, scalesFor(part.facts)) + sum(part.known, knownTokens) / 2 + estimateTokens(articleLines(part));
}

/** Whole topics where they fit. */
function partsOf(facts: Fact[]): Fact[][] {
  const factTokens = scalesFor(facts);
  const topics = [...groupBy(facts, ({ heading }) => heading).values()].flatMap((topic) =>
    batchesOf(topic, PART_TOKENS, factTokens),
  );
  return batchesOf(topics, PART_TOKENS, (topic) => sum(topic, factTokens)).map((part) => part.flat());
}

/** Some of an article's facts, with every fact's closest statement before any fact's second closest. */
function excerpt(article: Article, facts: Fact[], { nearest }: Neighbourhood): Article {
  const ranked = [0, 1, 2].flatMap((place) => facts.flatMap((fact) => nearest.get(fact)?.[place] ?? []));
  let tokens = 0;
  const known = uniqueBy(ranked, ({ text }) => text).filter((each) => (tokens += knownTokens(each)) <= KNOWN_TOKENS);
  return { ...article, facts, known, needsLead: article.needsLead && facts[0] === article.facts[0] };
}

/** All that a page is to gain. */
function articleOf(
  db: Database,
  plan: PagePlan,
  { nearest, leaving }: Neighbourhood,
): Article & Pick<PageDraft, 'replacedLead'> {
  const claims = plan.path ? claimsOnPage(db, plan.path) : [];
  const staying = claims.filter(({ id }) => !leaving.has(id));
  const replacedLead = staying[0] === claims[0] ? undefined : claims[0]!.id;
  const needsLead = staying.length === 0 || !!replacedLead;
  const fresh = plan.facts.filter((fact) => nearest.has(fact));
  return {
    title: plan.title,
    facts: inArticleOrder(plan.title, fresh, needsLead),
    known: [],
    needsLead,
    replacedLead,
    sections: unique(staying.map(({ section }) => section)).filter(Boolean),
  };
}

async function writeCall(
  call: Article[],
  neighbourhood: Neighbourhood,
  { author, guidance }: Writers,
): Promise<Part[]> {
  const articlesWith = (facts: Fact[]): Article[] =>
    call
      .map((part) =>
        excerpt(
          part,
          part.facts.filter((fact) => facts.includes(fact)),
          neighbourhood,
        ),
      )
      .filter((part) => part.facts.length > 0);
  const ask = (facts: Fact[]): Promise<Part[]> => {
    const articles = articlesWith(facts);
    return author.structured(writePrompt(articles, guidance), (reply) => readParts(reply, articles, neighbourhood));
  };
  const quote = (facts: Fact[]): Part[] =>
    articlesWith(facts).map((part) => ({ ...quotedPart(part), fallbacks: part.facts }));
  const facts = call.flatMap((part) => part.facts);
  return (await splitting(facts, ask, quote)).flat();
}

async function writeAndVerify(
  articles: Article[],
  neighbourhood: Neighbourhood,
  writers: Writers,
  progress: WritingProgress,
): Promise<Part[]> {
  const parts = articles.flatMap((article) =>
    partsOf(article.facts).map((facts) => excerpt(article, facts, neighbourhood)),
  );
  const calls = evenlyPacked(parts, CALL_TOKENS, writers.author.concurrency, weightOf);
  let beforeSlack = Math.max(1, calls.length - writers.author.concurrency + 1);
  const written = await heaviestFirst(
    calls,
    (call) => sum(call, weightOf),
    async (call) => {
      const done = await writeCall(call, neighbourhood, writers);
      progress.onWritten(sum(call, ({ facts }) => facts.length));
      if (--beforeSlack === 0) progress.onSlack();
      return done;
    },
  );
  return (await verify(written.flat(), writers.reviewer)).map(accountFor);
}

/** With no writers, the pages are made of quotations. */
export async function writePages(
  db: Database,
  plans: PagePlan[],
  neighbourhood: Neighbourhood,
  writers: Writers | undefined,
  progress: WritingProgress,
): Promise<PageDraft[]> {
  const articles = plans.map((plan) => articleOf(db, plan, neighbourhood));
  const written = writers ? await writeAndVerify(articles, neighbourhood, writers, progress) : articles.map(quotedPart);
  const byOpening = new Map(written.map((part) => [part.facts[0], part]));
  return plans.map((plan, index) => {
    const parts = articles[index]!.facts.flatMap((fact) => byOpening.get(fact) ?? []);
    const settled = plan.facts.flatMap((fact) => neighbourhood.relations.get(fact) ?? []);
    return {
      plan,
      replacedLead: articles[index]!.replacedLead,
      paragraphs: parts.flatMap((part) => part.paragraphs),
      relations: [...settled, ...parts.flatMap((part) => part.relations)].map((each) => datedRelation(db, each)),
      fallbacks: parts.flatMap((part) => part.fallbacks),
    };
  });
}
