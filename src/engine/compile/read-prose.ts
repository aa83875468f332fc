/** Reads the writer's reply into drafts. Its numbers decide which page a sentence goes on; its words decide nothing. */
import { uniqueBy } from '../collections';
import { SEE_ALSO } from '../markdown/page-edits';
import { badReply } from '../models/replies';
import { nameKey } from '../text/names';
import { sentencesOf } from '../text/sentences';
import { foldSpace } from '../text/words';
import { type Draft, type DraftParagraph, type Fact, groundsOf, type Relation, without } from './facts';
import { standsAlone } from './informative';
import { cleanName, isGroundedHeading } from '../trust/titles';
import { type Article, numberedIn, withoutLabel, type WriteReply } from './prompts/write';
import { quotedParagraphs } from './quotations';
import type { Neighbourhood } from './relate';
import { pointedAt } from './splitting';
import { contextOf, type Written } from './verify';

export interface Part extends Article, Written {
  /** The facts that the model chose to leave out. */
  skipped: Fact[];
}

const MAX_EVIDENCE = 3;
/** A model may skip this share of its sentences. More than that is taken for a failure to write them. */
const MAX_SKIPPED = 0.4;

export function quotedPart(article: Article): Part {
  const paragraphs = quotedParagraphs(article.facts, article.needsLead);
  return { ...article, skipped: [], paragraphs, relations: [], fallbacks: [] };
}

function readDrafts({ title, facts: own }: Article, cited: Fact[], text: string): Draft[] {
  const facts = cited.filter((fact) => own.includes(fact));
  const isQuotation =
    !text ||
    facts.length < cited.length ||
    facts.length > MAX_EVIDENCE ||
    facts.some(({ sentence }) => sentence.form === 'block') ||
    sentencesOf(text).every((said) => facts.some(({ sentence }) => sentence.text === said));
  if (isQuotation) return facts.map((fact) => ({ facts: [fact] }));
  return facts.length > 0 ? [{ facts, restatement: { text, context: contextOf(title, facts) } }] : [];
}

function readParagraphs(reply: WriteReply, article: Article, numbered: Fact[]): DraftParagraph[] {
  const { title, facts, needsLead, sections } = article;
  const grounds = [title, ...sections, groundsOf(facts)].join('\n');
  let heading = '';
  return reply.paragraphs
    .map((paragraph) => ({
      proposed: cleanName(withoutLabel(paragraph.heading)),
      drafts: paragraph.sentences.flatMap(({ from, text }) =>
        readDrafts(article, pointedAt(from, numbered), foldSpace(text)),
      ),
    }))
    .filter(({ drafts }) => drafts.length > 0)
    .map(({ proposed, drafts }, index) => {
      const filedUnder = drafts[0]!.facts[0]!.heading;
      const isUsable =
        isGroundedHeading(proposed, grounds) && ![title, SEE_ALSO].some((name) => nameKey(name) === nameKey(proposed));
      const isLead = needsLead && (index === 0 || (!proposed && !filedUnder));
      heading = isLead ? '' : isUsable ? proposed : filedUnder || heading;
      return { heading, drafts };
    });
}

export function readParts(reply: WriteReply, articles: Article[], { nearest }: Neighbourhood): Part[] {
  const { facts, known } = numberedIn(articles);
  const proposed = (reply.relations ?? []).flatMap(({ sentence, known: number, is: kind }): Relation[] => {
    const fact = facts[sentence - 1];
    // A model's word alone cannot tie a sentence to a claim that it has nothing in common with.
    const target = fact && nearest.get(fact)?.find(({ text }) => text === known[number - 1]?.text);
    return target ? [{ fact, known: target, kind, why: 'A model read the two as incompatible.' }] : [];
  });
  const relations = uniqueBy(proposed, ({ fact }) => fact);
  const skipped = pointedAt(reply.skip, facts);
  const parts = articles.map((article): Part => ({
    ...article,
    skipped: skipped.filter((fact) => article.facts.includes(fact)),
    paragraphs: readParagraphs(reply, article, facts),
    relations: relations.filter(({ fact }) => article.facts.includes(fact)),
    fallbacks: [],
  }));
  if (
    parts.every(({ paragraphs }) => paragraphs.length === 0) &&
    relations.length === 0 &&
    skipped.length < facts.length
  )
    throw badReply('it points at no sentence that exists');
  return parts;
}

/** Takes out what became a relation, and quotes what the model passed over without saying so. */
export function accountFor(verified: Part): Part {
  const { facts, skipped } = verified;
  const related = new Set(verified.relations.map(({ fact }) => fact));
  const paragraphs = without(verified.paragraphs, (fact) => related.has(fact));
  const used = new Set([...related, ...paragraphs.flatMap(({ drafts }) => drafts.flatMap((draft) => draft.facts))]);
  const maySkip = skipped.filter(({ sentence }) => standsAlone(sentence)).length <= facts.length * MAX_SKIPPED;
  const passedOver = facts.filter(
    (fact) => !used.has(fact) && !(skipped.includes(fact) && (maySkip || !standsAlone(fact.sentence))),
  );
  const opensPage = verified.needsLead && paragraphs.length === 0;
  return { ...verified, paragraphs: [...paragraphs, ...quotedParagraphs(passedOver, opensPage)] };
}
