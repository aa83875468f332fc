/** A wiki as a year of use would leave it, written straight to disk: compiling 50,000 pages would take hours. */
import { createHash } from 'node:crypto';
import { blocksOf } from '../../src/engine/markdown/blocks';
import { formatCitation, labelOf } from '../../src/engine/markdown/citations';
import { inert } from '../../src/engine/markdown/inert';
import { sentencesOf } from '../../src/engine/text/sentences';
import type { Disk } from '../support/disk';
import { nameOf } from '../support/documents';

const PAGES_PER_SOURCE = 10;
const CLAIMS_PER_PAGE = 6;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
const TYPES = ['concept', 'concept', 'method', 'person', 'place'];
const MODEL = 'stand-in';

/** What else is true of page `n`. */
export const isReinforced = (n: number) => n % 10 === 3;
export const isDisputed = (n: number) => n % 50 === 7;
const isEditedByHand = (n: number) => n % 100 === 11;
const isWarnedOf = (n: number) => n % 200 === 19;
const hasDecision = (n: number) => n % 200 === 29;

const slugOf = (n: number) => nameOf(n).toLowerCase();
export const pagePath = (n: number) => `wiki/${slugOf(n)}.md`;
export const sourcePath = (n: number) => `sources/study-${Math.floor(n / PAGES_PER_SOURCE)}.md`;
/** Distinct for each claim, and in no order, as random ids are. */
export const claimId = (n: number, at: number) =>
  Number((BigInt(n * 8 + at + 1) * 1_345_325_471n) % 36n ** 6n)
    .toString(36)
    .padStart(6, '0');
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const countOf = (n: number, cases: number) => `The ${nameOf(n)} registry counted ${cases} cases in ${1950 + (n % 70)}.`;

interface Claim {
  id: string;
  text: string;
  evidence: any[];
}

interface Page {
  n: number;
  title: string;
  claims: Claim[];
  links: number[];
  rival?: Claim;
}

function frameOf({ n, title, claims, rival }: Page) {
  const sources = new Set(
    [...claims, ...(rival ? [rival] : [])].flatMap(({ evidence }) => evidence.map((e) => e.source)),
  );
  return [
    '---',
    `title: ${JSON.stringify(title)}`,
    `type: ${TYPES[n % TYPES.length]}`,
    'aliases: []',
    `tags: [field-${n % 40}]`,
    `status: ${rival ? 'contradicted' : 'active'}`,
    'confidence: medium',
    'created: 2026-06-01',
    'updated: 2027-01-01',
    `sources: [${[...sources].join(', ')}]`,
    '---',
  ];
}

const seeAlso = ({ links }: Page) => links.map((other) => `- [[${slugOf(other)}]]`);

function textOf(page: Page) {
  const { n, claims, rival } = page;
  const labels = ({ id, evidence }: Claim) => evidence.map((_each, at) => labelOf(id, at + 1));
  const line = (claim: Claim) => `${inert(claim.text)}[^${labels(claim).join('][^')}]`;
  const prose = (rival ? claims.slice(0, -1) : claims).map(line);
  const blocks = [
    frameOf(page).join('\n'),
    prose.slice(0, 2).join(' '),
    prose.length > 2 && `## Findings\n\n${prose.slice(2).join(' ')}`,
    rival && `> [!WARNING]\n> Sources disagree:\n> - ${line(claims.at(-1)!)}\n> - ${line(rival)}`,
    `## See also\n\n${seeAlso(page).join('\n')}`,
    [...claims, ...(rival ? [rival] : [])]
      .flatMap((claim) =>
        labels(claim).map((label, at) => formatCitation(pagePath(n), { ...claim.evidence[at], label })),
      )
      .join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const citedEvent = (claim: string, { source, quote }) => ({ type: 'cited', claim, source, quote });

function claimEvents(n: number, { id, text, evidence: [first] }: Claim) {
  const authorship = { restated: text !== first.quote, model: MODEL };
  return [
    { type: 'written', claim: id, page: pagePath(n), wording: inert(text), ...authorship },
    citedEvent(id, first),
  ];
}

/**
 * Each source has ten abstracts, and gave a page for each. It also repeats or contradicts some pages of the source
 * before it. History holds each step, as Ibid would have written it.
 */
export function writeWiki(disk: Disk, abstracts: { title: string; text: string }[], count: number) {
  const split = new Map<number, string[]>();
  const sentencesFor = (n: number) => {
    const at = n % abstracts.length;
    if (!split.has(at))
      split.set(at, sentencesOf(abstracts[at].text.replace(/[\\`*[\]<$~_]/g, '').replace(/\s+/g, ' ')));
    return split.get(at)!;
  };
  let clock = Date.now() - YEAR_MS;
  const stamped = () => {
    const at = new Date((clock += YEAR_MS / (count + 20))).toISOString();
    return { id: `${at.replace(/[-:.]/g, '')}-generate`, at };
  };
  const commit = (reason: string, parts: { edits?: any[]; events?: object[]; completes?: string[] }) => {
    const nothing = { edits: [], moves: [], events: [], undoes: [], completes: [] };
    const change = { format: 1, ...stamped(), reason, actor: 'user', ...nothing, ...parts };
    disk.write(`.ibid/changes/${change.id}.json`, JSON.stringify(change));
    for (const { path, after } of change.edits) disk.write(path, after);
    return change.id;
  };
  const record = (kind: string, data: object) => {
    const stamp = stamped();
    disk.write(`.ibid/records/${stamp.id}.json`, JSON.stringify({ ...stamp, kind, data }));
  };

  let earlier: Page[] = [];
  for (let first = 0; first < count; first += PAGES_PER_SOURCE) {
    const numbers = Array.from({ length: Math.min(PAGES_PER_SOURCE, count - first) }, (_, at) => first + at);
    const [source, name] = [sourcePath(first), `Study ${first / PAGES_PER_SOURCE}`];
    const titleOf = (n: number) => `${nameOf(n)}: ${abstracts[n % abstracts.length].title.slice(0, 50).trim()}`;
    const answered = earlier.filter(({ n }) => isReinforced(n) || isDisputed(n));
    const answerTo = ({ n, claims }: Page) => (isDisputed(n) ? countOf(n, 340) : claims[0].evidence[0].quote);
    const sections = [
      ...numbers.map((n) => [titleOf(n), [...sentencesFor(n), ...(isDisputed(n) ? [countOf(n, 120)] : [])].join(' ')]),
      ...answered.map((page) => [page.title, answerTo(page)]),
    ];
    const text = `# ${name}\n${sections.map(([heading, body]) => `\n## ${heading}\n\n${body}\n`).join('')}`;
    const extracted = JSON.stringify({ text, isMarkdown: true, blocks: blocksOf(text), locators: [] });
    const textId = sha256(extracted).slice(0, 16);
    const cite = (quote: string, section: number) => {
      const line = 5 + section * 4;
      return { source, name, quote, fragment: '', firstLine: line, lastLine: line, version: textId.slice(0, 8) };
    };
    disk.write(source, text);
    disk.write(`.ibid/text/${textId}.json`, extracted);
    const facts = { title: name, authors: [nameOf(first % 7001)], date: `${2000 + (first % 27)}`, format: 'markdown' };
    const kept = commit(`Add ${name}`, { events: [{ type: 'kept', source, hash: sha256(text), text: textId, facts }] });

    const pages = numbers.map((n, section): Page => {
      const quotes = [...sentencesFor(n).slice(0, CLAIMS_PER_PAGE), ...(isDisputed(n) ? [countOf(n, 120)] : [])];
      const claims = quotes.map((quote, at) => ({
        id: claimId(n, at),
        text: at % 3 === 1 ? quote.replace(/ (is|was|are|were|has) /, ' $1 also ') : quote,
        evidence: [cite(quote, section)],
      }));
      // A few pages draw many links, as in any wiki.
      const hub = Math.floor(count * (((n * 7919) % 10_007) / 10_007) ** 2);
      return { n, title: titleOf(n), claims, links: [...new Set([(n + 1) % count, hub])].filter((to) => to !== n) };
    });
    const edits = pages.map((page) => ({ path: pagePath(page.n), before: null as string | null, after: textOf(page) }));
    const events: object[] = [
      { type: 'compiled', source, text: textId, model: MODEL, chunks: [{ key: textId }], fallbacks: 0 },
      ...pages.flatMap((page) => [
        ...page.claims.flatMap((claim) => claimEvents(page.n, claim)),
        { type: 'status', page: pagePath(page.n), from: 'draft', to: 'active', reason: 'Lint found no fault.' },
        {
          type: 'framed',
          page: pagePath(page.n),
          lines: [...frameOf(page), '## Findings', '## See also', ...seeAlso(page)],
        },
      ]),
    ];
    for (const [at, page] of answered.entries()) {
      const [path, before] = [pagePath(page.n), textOf(page)];
      const evidence = cite(answerTo(page), numbers.length + at);
      if (isDisputed(page.n)) {
        page.rival = { id: claimId(page.n, 7), text: evidence.quote, evidence: [evidence] };
        events.push(
          ...claimEvents(page.n, page.rival),
          {
            type: 'disputed',
            claim: page.claims.at(-1)!.id,
            rival: page.rival.id,
            why: 'One gives 120, the other 340.',
          },
          { type: 'status', page: path, from: 'active', to: 'contradicted', reason: 'Sources disagree: 1 dispute.' },
        );
      } else {
        page.claims[0].evidence.push(evidence);
        events.push(citedEvent(page.claims[0].id, evidence));
      }
      events.push({ type: 'framed', page: path, lines: frameOf(page).filter((line) => !before.includes(line)) });
      edits.push({ path, before, after: textOf(page) });
    }
    commit(`Compile ${name}`, { edits, events, completes: [kept] });
    record('cost', {
      purpose: 'compile',
      model: MODEL,
      calls: 14,
      inputTokens: 12_000,
      outputTokens: 3000,
      dollars: 0.02,
    });

    for (const page of pages) {
      const [{ n, claims }, path] = [page, pagePath(page.n)];
      if (isEditedByHand(n))
        disk.edit(path, (old) => old.replace('## See also', `Ask about this in May. Compare [[Trial ${n}]].\n\n$&`));
      if (isWarnedOf(n)) {
        const warning = { claim: claims[0].id, page: path, text: claims[0].text, kind: 'overstated', model: MODEL };
        commit(`Review ${slugOf(n)}`, { events: [{ type: 'warned', ...warning, concern: 'It is one study.' }] });
      }
      if (hasDecision(n)) {
        const after = `---\ntitle: Follow up ${nameOf(n)}\ntype: decision\nstatus: accepted\nrests_on: [${claims[0].id}]\n---\n\n## Context\n\nSee [[${slugOf(n)}]].\n\n## Decision\n\nRepeat the study.\n`;
        commit('Record a decision', {
          edits: [{ path: `wiki/decisions/follow-up-${slugOf(n)}.md`, before: null, after }],
        });
      }
    }
    earlier = pages;
  }
  if (count > 0) disk.write('.ibid/config.toml', 'format = 1\n');
}
