/** Questions about the wiki itself, answered from live data by code. */
import { groupBy, sum } from '../collections';
import type { CostRecord } from '../models/ledger';
import { unlinkedWhere } from '../store/graph';
import { findClaim, IS_LISTED } from '../store/queries';
import { unlessReadOnly } from '../store/read-only';
import { listSources } from '../store/sources';
import { termsOf } from '../text/analyser';
import { plural } from '../text/words';
import { openDisputes } from '../trust/standing';
import type { Wiki } from '../wiki';
import { type Answer, liveAnswer, type PageLink } from './answer';
import { PERIOD_WORDS, periodIn } from './periods';

interface Topic {
  trigger: RegExp;
  /** The question may use these and the general words, and no other: "What did the dam cost?" is about a dam. */
  words: string;
  answer(wiki: Wiki, question: string): Answer | Promise<Answer>;
}

const LISTED = 20;
const GENERAL = `wiki page note any anything all many much list show tell me my our us now currently right still total
  number count marked got get need please ibid here far`;
const OWN_PAGES = `SELECT path, title, kind FROM documents WHERE ${IS_LISTED}`;

function listing(pages: PageLink[], noun: string, what: string): Answer {
  if (pages.length === 0) return liveAnswer(`No ${noun} is ${what}.`, []);
  const shown = pages.slice(0, LISTED);
  const more = pages.length > LISTED ? `, and ${pages.length - LISTED} more` : '';
  const titles = shown.map(({ title }) => title).join(', ');
  return liveAnswer(
    `${plural(pages.length, noun)} ${pages.length === 1 ? 'is' : 'are'} ${what}: ${titles}${more}.`,
    shown,
  );
}

const byStatus = (status: string, trigger: RegExp, words: string): Topic => ({
  trigger,
  words: `${status} ${words}`,
  answer: ({ db }) => listing(db.all(`${OWN_PAGES} AND status = ? ORDER BY title`, status), 'page', status),
});

function disputes({ db }: Wiki): Answer {
  const open = openDisputes(db).map(({ claims }) => claims.flatMap((id) => findClaim(db, id) ?? []));
  const marked = db.all<PageLink>(`${OWN_PAGES} AND status = 'contradicted' ORDER BY title`);
  if (open.length === 0 && marked.length === 0)
    return liveAnswer('No dispute is open, and no page is contradicted.', []);
  const lines = open.slice(0, LISTED).map((sides) => `\n- ${sides.map(({ text }) => `“${text}”`).join(' against ')}`);
  const { answer, pages } = listing(marked, 'page', 'contradicted');
  return liveAnswer(
    open.length > 0 ? `${answer}\n${plural(open.length, 'open dispute')}:${lines.join('')}` : answer,
    pages,
  );
}

async function cost(wiki: Wiki, question: string): Promise<Answer> {
  const { from, to, name } = periodIn(question, wiki.now());
  await wiki.models.ledger.flush().catch(unlessReadOnly);
  const calls = wiki.db.all<Pick<CostRecord, 'purpose' | 'calls' | 'dollars'> & { tokens: number }>(
    `SELECT data ->> 'purpose' AS purpose, data ->> 'calls' AS calls, data ->> 'dollars' AS dollars,
       (data ->> 'inputTokens') + (data ->> 'outputTokens') AS tokens FROM records WHERE kind = 'cost' AND at >= ? AND at < ?`,
    from,
    to,
  );
  if (calls.length === 0) return liveAnswer(`No model was called ${name}, so nothing was spent.`, []);
  const spent = (some: typeof calls): string => {
    const unpriced = sum(some, ({ dollars, tokens }) => (dollars === null ? tokens : 0));
    const dollars = sum(some, (call) => call.dollars ?? 0);
    const isPriced = some.some((call) => call.dollars !== null);
    const price = `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
    const amount = `${plural(
      sum(some, ({ tokens }) => tokens),
      'token',
    )} in ${plural(
      sum(some, (call) => call.calls),
      'call',
    )}`;
    return isPriced
      ? `${price} for ${amount}${unpriced ? `, of which ${plural(unpriced, 'token')} have no known price` : ''}`
      : `${amount}, at no known price`;
  };
  const lines = [...groupBy(calls, ({ purpose }) => purpose)].map(
    ([purpose, some]) => `\n- ${purpose}: ${spent(some)}`,
  );
  return liveAnswer(`Spent ${name}: ${spent(calls)}.${lines.join('')}`, []);
}

function changes({ db, now }: Wiki, question: string): Answer {
  const { from, to, name } = periodIn(question, now());
  const made = db.all<{ at: string; reason: string }>(
    'SELECT at, reason FROM changes WHERE NOT undone AND at >= ? AND at < ? ORDER BY id DESC',
    from,
    to,
  );
  const lines = made.slice(0, LISTED).map(({ at, reason }) => `\n- ${at.slice(0, 10)}: ${reason}`);
  return liveAnswer(
    `${plural(made.length, 'change')} ${name}${lines.length > 0 ? ', the latest first:' : '.'}${lines.join('')}`,
    [],
  );
}

function size({ db }: Wiki): Answer {
  const counts = [
    plural(db.value<number>(`SELECT count(*) FROM (${OWN_PAGES})`)!, 'page'),
    plural(listSources(db).length, 'source'),
    plural(db.value<number>('SELECT count(*) FROM claims')!, 'claim'),
  ];
  return liveAnswer(`The wiki has ${counts.join(', ')} and ${plural(openDisputes(db).length, 'open dispute')}.`, []);
}

function sources({ db }: Wiki, question: string): Answer {
  const isAboutWaiting = /\b(not|un|waiting)/i.test(question);
  const chosen = listSources(db).filter(({ state }) => !isAboutWaiting || state !== 'compiled');
  const links = chosen.map(({ path, facts }) => ({ path, title: facts.title, kind: 'source' }));
  return listing(links, 'source', isAboutWaiting ? 'waiting to be compiled' : 'in the wiki');
}

function jobs({ db }: Wiki): Answer {
  const lines = db.column<string>(
    `SELECT char(10) || '- ' || title || ': ' || state FROM jobs WHERE state != 'done' LIMIT ${LISTED}`,
  );
  return liveAnswer(lines.length > 0 ? `Jobs:${lines.join('')}` : 'No job is running, waiting or failed.', []);
}

const TOPICS: Topic[] = [
  byStatus('stale', /\b(stale|outdated|out of date)\b/i, 'outdated out date gone'),
  byStatus('draft', /\bdrafts?\b/i, ''),
  byStatus('archived', /\barchived\b/i, ''),
  byStatus('active', /\bactive\b.*\bpages?\b|\bpages?\b.*\bactive\b/i, ''),
  {
    trigger: /contradict|disput|disagree|conflict/i,
    words: 'contradicted contradiction dispute disagree disagreement conflict source claim open unresolved',
    answer: disputes,
  },
  {
    trigger: /\b(orphan|unlinked)/i,
    words: 'orphan orphaned unlinked',
    answer: ({ db }) =>
      listing(
        unlinkedWhere(db, IS_LISTED)
          .map(({ path, title, kind }) => ({ path, title, kind }))
          .sort((a, b) => a.title.localeCompare(b.title)),
        'page',
        'orphaned',
      ),
  },
  {
    trigger: /^(?!.*\bit\b).*\b(costs?|spen[dt]|spending|tokens)\b/i,
    words: `cost spend spent token money model use used call ${PERIOD_WORDS}`,
    answer: cost,
  },
  {
    trigger: /\b(chang|new\b|added|updated|happened)/i,
    words: `change new added updated happened made latest ${PERIOD_WORDS}`,
    answer: changes,
  },
  { trigger: /\bjobs?\b/i, words: 'job running failed waiting queued pending status', answer: jobs },
  {
    trigger:
      /\b(how many (pages|notes|sources|claims)|(big|large|size|status|state)\b.*\bwiki|wiki.*\b(size|status))\b/i,
    words: 'source claim big large size status state hold contain',
    answer: size,
  },
  { trigger: /\bsources\b/i, words: 'source not yet compiled uncompiled waiting', answer: sources },
];

/** Undefined unless every word of the question is about the wiki's state. */
export async function answerFromState(wiki: Wiki, question: string): Promise<Answer | undefined> {
  const asked = [...termsOf(question.replace(/\b\d{1,3} (?=days|weeks|months)/, ''))];
  const topic = TOPICS.find(({ trigger, words }) => {
    const allowed = termsOf(`${GENERAL} ${words}`);
    return trigger.test(question) && asked.every((term) => allowed.has(term));
  });
  return topic?.answer(wiki, question);
}
