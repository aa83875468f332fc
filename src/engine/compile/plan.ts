/** Stage 2: topics map to pages, through one registry of names and aliases for all types. */
import { batchesOf, groupBy, maxBy, sum, unique } from '../collections';
import type { Model } from '../models/model';
import { queryTerms, rank } from '../search/terms';
import { promptText } from '../sources/chunks';
import type { Database } from '../store/database';
import type { DocumentRow } from '../store/documents';
import { DOCUMENT_COLUMNS, pageNamed } from '../store/queries';
import { headingName, isGenericName, nameKey } from '../text/names';
import { estimateTokens } from '../text/tokens';
import { isGroundedName } from '../trust/check';
import { type Fact, groundsOf, type PagePlan } from './facts';
import { foldThinPages } from './fold';
import { cleanName } from '../trust/titles';
import { planPrompt, type PlanReply, type PlanTopic, topicLines } from './prompts/plan';
import { pointedAt, splitting } from './splitting';

interface Topic extends PlanTopic {
  facts: Fact[];
}

interface Proposal {
  title: string;
  type: string;
  aliases: string[];
  topics: Topic[];
}

/** Counts each topic's share of the reply too, so that both fit 4,096 tokens. */
const BATCH_TOKENS = 2700;
const REPLY_TOKENS_PER_TOPIC = 36;
/** In sentences. */
const HEAP = { page: 40, topic: 8 };

function candidatePages(db: Database, name: string): DocumentRow[] {
  const similar = rank(db, 'document', queryTerms(name), 8).flatMap(
    ({ row }) =>
      db.one<DocumentRow>(`SELECT ${DOCUMENT_COLUMNS} FROM documents d WHERE id = ? AND kind = 'page'`, row) ?? [],
  );
  const exact = pageNamed(db, name);
  return exact ? [exact] : similar.slice(0, 2);
}

const ownPage = (topic: Topic): Proposal => ({ title: topic.name, type: 'concept', aliases: [], topics: [topic] });

function readProposals(db: Database, { pages }: PlanReply, topics: Topic[], types: string[]): Proposal[] {
  const unfiled = new Set(topics);
  const proposals = pages.flatMap((page): Proposal[] => {
    const listed = pointedAt(page.topics, topics);
    const title = cleanName(page.title) || (listed[0]?.name ?? '');
    // A page of that size is a weak model's heap, and its large topics are better off with pages of their own.
    const isHeap = !pageNamed(db, title) && listed.length > 2 && sum(listed, ({ size }) => size) > HEAP.page;
    const filed = listed.filter((topic) => !(isHeap && topic.size >= HEAP.topic) && unfiled.delete(topic));
    if (filed.length === 0) return [];
    const grounds = groundsOf(filed.flatMap(({ facts }) => facts));
    const isUsable = (name: string): boolean => !isGenericName(name) && isGroundedName(name, grounds);
    return [
      {
        title: pageNamed(db, title) || isUsable(title) ? title : maxBy(filed, ({ size }) => size)!.name,
        type: types.find((type) => type === page.type.toLowerCase()) ?? 'concept',
        aliases: page.aliases.map(cleanName).filter(isUsable).slice(0, 4),
        topics: filed,
      },
    ];
  });
  return [...proposals, ...[...unfiled].map(ownPage)];
}

/** Proposals that share a name, or that name an existing page, become one page. */
function reconcile(db: Database, proposals: Proposal[]): PagePlan[] {
  const byName = new Map<string, PagePlan>();
  const add = ({ title, type, aliases }: Proposal, topics: Topic[]): void => {
    const existing =
      pageNamed(db, title) ??
      aliases
        .map((alias) => pageNamed(db, alias))
        .find((page) => page && aliases.some((alias) => nameKey(alias) === nameKey(page.title)));
    const key = existing?.path ?? nameKey(title);
    const plan = byName.get(key) ?? {
      path: existing?.path,
      title: existing?.title ?? title,
      type,
      aliases: [],
      facts: [],
    };
    byName.set(key, plan);
    for (const alias of aliases) {
      if (
        byName.has(nameKey(alias)) ||
        pageNamed(db, alias) ||
        proposals.some((other) => nameKey(other.title) === nameKey(alias))
      )
        continue;
      byName.set(nameKey(alias), plan);
      plan.aliases.push(alias);
    }
    for (const { facts } of topics) plan.facts.push(...facts);
  };
  for (const proposal of proposals) {
    // A topic that has a page by its own name goes there, whatever the model says.
    const { true: settled = [], false: free = [] } = Object.fromEntries(
      groupBy(proposal.topics, ({ name }) => !!pageNamed(db, name)),
    );
    if (free.length > 0) add(proposal, free);
    for (const topic of settled) add(ownPage(topic), [topic]);
  }
  return unique(byName.values());
}

/** A topic that is not the page's own is a section. Under a model's broad topic, the source's headings are. */
function sectionOf({ topic, sentence, reading }: Fact, title: string, isModelsTopic: boolean): string {
  if (nameKey(topic) !== nameKey(title)) return topic;
  const heading = isModelsTopic ? cleanName(headingName(sentence.headings.at(-1) ?? '')) : '';
  return [title, reading.source.facts.title].some((name) => nameKey(name) === nameKey(heading)) ? '' : heading;
}

export async function plan(
  db: Database,
  facts: Fact[],
  types: string[],
  model: Model | undefined,
): Promise<PagePlan[]> {
  const topics = [...groupBy(facts, ({ topic }) => nameKey(topic)).values()].map((group): Topic => {
    const { topic: name, sentence } = group[0]!;
    return {
      name,
      facts: group,
      size: group.length,
      sample: promptText(sentence),
      candidates: model ? candidatePages(db, name) : [],
    };
  });
  const tokensOf = (topic: Topic): number => estimateTokens(JSON.stringify(topicLines(topic))) + REPLY_TOKENS_PER_TOPIC;
  const ask = (batch: Topic[]): Promise<Proposal[]> =>
    model!.structured(planPrompt(batch, types), (reply) => readProposals(db, reply, batch, types));
  const needsModel = model && topics.some(({ name }) => !pageNamed(db, name));
  const proposals = needsModel
    ? (
        await Promise.all(
          batchesOf(topics, BATCH_TOKENS, tokensOf).map((batch) => splitting(batch, ask, (rest) => rest.map(ownPage))),
        )
      ).flat(2)
    : topics.map(ownPage);

  return foldThinPages(reconcile(db, proposals)).map((page) => ({
    ...page,
    facts: page.facts.map((fact) => ({
      ...fact,
      heading: fact.heading || sectionOf(fact, page.title, !!model),
    })),
  }));
}
