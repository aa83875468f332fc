/** Sends a question to where its answer is: the wiki's live state, Ibid's manual, or the wiki's evidence. */
import { sum } from '../collections';
import { gatherCandidates, purposeOf, type Searchable } from '../search/gather';
import { partsOf, withSubject } from '../search/goals';
import { termIndex } from '../search/postings';
import { frequencyOf } from '../search/terms';
import type { Database } from '../store/database';
import { unlessReadOnly } from '../store/read-only';
import type { Wiki } from '../wiki';
import type { Answer } from './answer';
import { type Material, quoted, written } from './compose';
import { withLeads } from './gaps';
import { isAboutIbid, manualFor, mayBeAboutIbid, quotedFromManual } from './manual';
import type { Exchange } from './prompt';
import { answerFromState } from './state';

export interface Asking {
  earlier?: Exchange[];
  /** Other wikis to answer from as well. */
  others?: Searchable[];
  /** Gets a model's unchecked words as they come. */
  onText?: (soFar: string) => void;
  signal?: AbortSignal;
}

const CACHED_ANSWERS = 200;
const caches = new WeakMap<Database, { state: string; answers: Map<string, Answer> }>();

/** The answers given since the wiki last changed. */
function cacheOf(db: Database): Map<string, Answer> {
  const sql = 'SELECT json_array(count(*), max(id), (SELECT count(*) FROM embedded)) FROM changes';
  const state = `${db.revisions.of('documents')} ${db.value<string>(sql)}`;
  const known = caches.get(db);
  if (known?.state !== state || known.answers.size > CACHED_ANSWERS) caches.set(db, { state, answers: new Map() });
  return caches.get(db)!.answers;
}

async function materialFor(wiki: Wiki, goal: string, others: Searchable[]): Promise<Material> {
  const candidates = await gatherCandidates(wiki, goal);
  for (const other of others) {
    const origin = { wiki: other.folder.name };
    for (const item of await gatherCandidates(other, goal))
      candidates.push({ ...item, ...origin, quotations: item.quotations.map((each) => ({ ...each, ...origin })) });
  }
  const total = (count: (db: Database, corpus: 'claim' | 'passage') => number): number =>
    sum([wiki, ...others], ({ db }) => count(db, 'claim') + count(db, 'passage'));
  const pieces = total((db, corpus) => termIndex(db, corpus).size);
  const rarity = (term: string): number =>
    Math.log(2 + pieces / (total((db, corpus) => frequencyOf(db, corpus, term)) + 2));
  return { goal, candidates: candidates.sort((a, b) => b.score - a.score), rarity };
}

async function answerFromEvidence(wiki: Wiki, question: string, goal: string, asking: Asking): Promise<Answer> {
  const { earlier = [], others = [], onText, signal = new AbortController().signal } = asking;
  const task = { purpose: 'answer', signal };
  const model = await wiki.models.forRole('answer', task);
  const writing = model && { question, model, reviewer: await wiki.models.forRole('review', task), earlier, onText };
  const material = await materialFor(wiki, goal, others);
  const quotation = quoted(material);

  const manual =
    isAboutIbid(question) || (mayBeAboutIbid(question) && quotation.gap) ? await manualFor(goal) : undefined;
  if (manual) {
    const answer = writing ? await written(manual, { ...writing, purpose: '' }) : quotedFromManual(manual);
    // One question is given one model call.
    if (!answer.gap) return { ...answer, from: 'manual' };
  }
  const answer = writing && !manual ? await written(material, { ...writing, purpose: purposeOf(wiki.db) }) : quotation;
  return answer.gap || answer.unanswered.length > 0
    ? withLeads(wiki, answer, partsOf(goal).find((part) => answer.unanswered.includes(part)) ?? goal)
    : answer;
}

export async function ask(wiki: Wiki, question: string, asking: Asking = {}): Promise<Answer> {
  const { earlier = [], others = [] } = asking;
  const subject = earlier.reduce<string | undefined>((before, turn) => withSubject(turn.question, before), undefined);
  const goal = withSubject(question, subject);
  const live = goal === question ? await answerFromState(wiki, question) : undefined;
  if (live) return live;

  const cache = cacheOf(wiki.db);
  const choices = await wiki.models.settings.choices();
  // A question that is asked again word for word means what it meant the first time.
  const isRepeat = earlier.some((turn) => turn.question === question) && goal === question;
  const before = isRepeat
    ? earlier.slice(
        0,
        earlier.findIndex((turn) => turn.question === question),
      )
    : earlier;
  const key = JSON.stringify([goal.toLowerCase(), before, choices]);
  const cached = others.length === 0 ? cache.get(key) : undefined;
  if (cached) return { ...cached, cached: true };

  const answer = await answerFromEvidence(wiki, question, goal, asking).finally(() =>
    wiki.models.ledger.flush().catch(unlessReadOnly),
  );
  if (goal !== question) answer.goal = goal;
  const isSound = answer.sentences.every(({ status }) => status !== 'unverified');
  if (others.length === 0 && isSound) cache.set(key, answer);
  return answer;
}
