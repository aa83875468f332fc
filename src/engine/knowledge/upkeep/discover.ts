/** What the wiki lacks, and which of its topics touch without saying so. It needs no model. */
import { append, groupBy, sum, unique } from '../../collections';
import { lint } from '../../lint/lint';
import { IS_ARTICLE } from '../../lint/rules/orphans';
import { wikiGraph } from '../../store/graph';
import { pageNamed, resolveLink } from '../../store/queries';
import { nameKey, properNames } from '../../text/names';
import { plural } from '../../text/words';
import { auditRows } from '../../trust/audit-views';
import type { Wiki } from '../../wiki';

interface Named {
  path: string;
  title: string;
}

export interface Gap {
  kind: 'unanswered' | 'missing-page' | 'single-source';
  subject: string;
  why: string;
  pages: string[];
}

export interface Bridge {
  pages: [Named, Named];
  /** The names that both mention. */
  shared: string[];
}

const CALENDAR = /^(January|February|March|April|May|June|July|August|September|October|November|December|\w+day)$/;
/** A name on more pages than this ties no two of them together. */
const COMMON = 12;
const SUBSTANTIAL_CLAIMS = 5;

/** The pages that mention each name. */
function mentionsOf({ db }: Wiki): { name: string; pages: Named[] }[] {
  const pages = db.map(
    `SELECT path, title, (SELECT group_concat(text, char(10)) FROM claims WHERE document = d.id AND NOT is_block) AS text
     FROM documents d WHERE ${IS_ARTICLE} AND NOT hidden ORDER BY path`,
    [],
    ({ text, ...page }: Named & { text: string | null }) => ({
      page,
      names: unique((text ?? '').split('\n').flatMap(properNames)),
    }),
  );
  const mentions = new Map<string, Named[]>();
  for (const { page, names } of pages)
    for (const name of names) if (name.length > 2 && !CALENDAR.test(name)) append(mentions, name, page);
  return [...mentions].filter(([, list]) => list.length > 1).map(([name, list]) => ({ name, pages: list }));
}

async function gapsOf(wiki: Wiki, mentions: ReturnType<typeof mentionsOf>, limit: number): Promise<Gap[]> {
  const { db } = wiki;
  const asked = groupBy(auditRows(db, 'queries', '', 500).rows, (row) => String(row.Question));
  const unanswered = [...asked]
    .filter(([, [latest]]) => latest!.Outcome !== 'Answered')
    .map(([subject]): Gap => ({ kind: 'unanswered', subject, why: 'The wiki could not answer this.', pages: [] }));
  const linked = [...groupBy(await lint(wiki, { rules: ['dangling-link'] }), ({ target }) => target!)].map(
    ([subject, findings]): Gap => ({
      kind: 'missing-page',
      subject,
      why: `Linked from ${plural(findings.length, 'page')}, and it has none of its own.`,
      pages: findings.map(({ page }) => page),
    }),
  );
  const named = mentions
    .filter(({ name, pages }) => !pages.some(({ title }) => nameKey(title).includes(nameKey(name))))
    .filter(({ name }) => !pageNamed(db, name) && !resolveLink(db, name))
    .map(({ name, pages }): Gap => ({
      kind: 'missing-page',
      subject: name,
      why: `Named on ${plural(pages.length, 'page')}, and it has none of its own.`,
      pages: pages.map(({ path }) => path),
    }));
  const unconfirmed = db
    .all<Named & { claims: number }>(
      `SELECT d.path, d.title, count(DISTINCT c.row) AS claims FROM documents d JOIN claims c ON c.document = d.id
       JOIN evidence e ON e.claim = c.row WHERE ${IS_ARTICLE} AND NOT d.hidden GROUP BY d.id
       HAVING min(e.source) = max(e.source) AND claims >= ${SUBSTANTIAL_CLAIMS} ORDER BY claims DESC LIMIT ?`,
      limit,
    )
    .map(({ path, title, claims }): Gap => ({
      kind: 'single-source',
      subject: title,
      why: `All ${claims} of its claims rest on one source.`,
      pages: [path],
    }));
  const missing = [...linked, ...named].sort((a, b) => b.pages.length - a.pages.length);
  return [...unanswered.slice(0, limit), ...missing.slice(0, limit), ...unconfirmed];
}

/** Pairs of pages that do not link to each other, by how many rare names they share. */
function bridgesOf({ db }: Wiki, mentions: ReturnType<typeof mentionsOf>, limit: number): Bridge[] {
  const { nodes, edges } = wikiGraph(db);
  const keyOf = (a: string, b: string): string => [a, b].sort().join('\n');
  const linked = new Set(edges.map(([from, to]) => keyOf(nodes[from]!.path, nodes[to]!.path)));
  const ties = mentions
    .filter(({ pages }) => pages.length <= COMMON)
    .flatMap(({ name, pages }) =>
      pages.flatMap((a, at) => pages.slice(at + 1).map((b) => ({ name, a, b, weight: 1 / pages.length }))),
    );
  return [...groupBy(ties, ({ a, b }) => keyOf(a.path, b.path))]
    .filter(([key]) => !linked.has(key))
    .map(([, shared]) => ({ shared, strength: sum(shared, ({ weight }) => weight) }))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, limit)
    .map(({ shared }) => ({ pages: [shared[0]!.a, shared[0]!.b], shared: shared.map(({ name }) => name) }));
}

export async function discover(wiki: Wiki, limit: number): Promise<{ gaps: Gap[]; bridges: Bridge[] }> {
  const mentions = mentionsOf(wiki);
  return { gaps: await gapsOf(wiki, mentions, limit), bridges: bridgesOf(wiki, mentions, limit) };
}
