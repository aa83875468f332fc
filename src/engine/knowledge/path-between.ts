/** How two topics are linked: the shortest chain of pages, with the sentence that makes each link. */
import { append } from '../collections';
import { IbidError } from '../errors';
import { parsePage } from '../markdown/page';
import type { DocumentRow } from '../store/documents';
import { wikiGraph } from '../store/graph';
import { findDocument, resolveLink } from '../store/queries';
import { standingOf } from '../trust/standing';
import type { Wiki } from '../wiki';
import { documentNamed } from './notes';

export interface Step {
  path: string;
  title: string;
  /** The claim that links this page with the one before it, if the link stands in a claim. */
  because?: string;
  mark?: 'disputed' | 'superseded';
}

async function topicPage({ db, search }: Wiki, topic: string): Promise<DocumentRow> {
  const named = documentNamed(db, topic);
  if (named && !named.hidden && named.kind !== 'source') return named;
  const hit = (await search.find(topic, 20)).find(({ kind }) => kind !== 'source');
  if (!hit) throw new IbidError('not_found', `The wiki has no page about “${topic}”.`);
  return findDocument(db, hit.path)!;
}

async function reasonFor(
  { db, folder }: Wiki,
  from: string,
  to: string,
): Promise<Pick<Step, 'because' | 'mark'> | undefined> {
  const { links, claims } = parsePage(from, (await (await folder.read(from))?.text()) ?? '');
  const linking = links.filter(({ target }) => resolveLink(db, target, from)?.path === to);
  const claim = claims.find(({ start, end }) => linking.some((link) => start <= link.start && link.end <= end));
  if (!claim) return undefined;
  const { disputed, superseded } = standingOf(db);
  return {
    because: claim.text,
    mark: disputed.has(claim.id) ? 'disputed' : superseded.has(claim.id) ? 'superseded' : undefined,
  };
}

/** Links count in both directions. Empty if no chain joins the two. */
export async function pathBetween(wiki: Wiki, from: string, to: string): Promise<Step[]> {
  const ends = [await topicPage(wiki, from), await topicPage(wiki, to)];
  const { nodes, edges } = wikiGraph(wiki.db);
  const hidden = new Set(wiki.db.column<string>('SELECT path FROM documents WHERE hidden'));
  const [start = -1, goal = -1] = ends.map((end) => nodes.findIndex(({ path }) => path === end.path));
  const neighbours = new Map<number, number[]>();
  for (const [a, b] of edges) {
    append(neighbours, a, b);
    append(neighbours, b, a);
  }
  // Searching from the goal leaves each page pointing at its next step.
  const next = new Map([[goal, -1]]);
  for (const node of next.keys()) {
    for (const other of neighbours.get(node) ?? [])
      if (!next.has(other) && !hidden.has(nodes[other]!.path)) next.set(other, node);
  }
  const steps: Step[] = [];
  for (let node = next.has(start) ? start : -1; node >= 0; node = next.get(node)!) {
    const { path, title } = nodes[node]!;
    const last = steps.at(-1)?.path;
    steps.push({
      path,
      title,
      ...(last && ((await reasonFor(wiki, last, path)) ?? (await reasonFor(wiki, path, last)))),
    });
  }
  return steps;
}
