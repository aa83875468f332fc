/** The graph as an SVG whose nodes are links, laid out here so that the site needs no script. */
import { escapeUTF8 } from 'entities';
import Graph from 'graphology';
import forceAtlas2 from 'graphology-layout-forceatlas2';
import { countBy } from '../../collections';
import { truncate } from '../../text/words';
import { linkedPages, type Snapshot } from '../snapshot';

export const MAX_NODES = 400;
const LABEL = { characters: 26, halfCharacterWidth: 5, height: 22 };
const ITERATIONS = 200;
const [WIDTH, HEIGHT, MARGIN] = [1000, 900, 130];
const GOLDEN_ANGLE = 2.39996;

export function graphSvg(snapshot: Snapshot, hrefOf: (path: string) => string): string {
  const links = snapshot.pages.flatMap((page) => linkedPages(snapshot, page).map((to) => [page.path, to] as const));
  const degrees = countBy(links.flat(), (path) => path);
  const degreeOf = (path: string): number => degrees.get(path) ?? 0;
  const pages = snapshot.pages.toSorted((a, b) => degreeOf(b.path) - degreeOf(a.path)).slice(0, MAX_NODES);

  const graph = new Graph({ type: 'undirected' });
  for (const [index, { path }] of pages.entries()) {
    const [radius, angle] = [Math.sqrt(index + 1), index * GOLDEN_ANGLE];
    graph.addNode(path, { x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
  }
  for (const [from, to] of links) if (graph.hasNode(from) && graph.hasNode(to)) graph.mergeEdge(from, to);
  const layout = forceAtlas2(graph, { iterations: ITERATIONS, settings: forceAtlas2.inferSettings(graph) });

  const scaled = (axis: 'x' | 'y', length: number): ((path: string) => number) => {
    const values = Object.values(layout).map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (path) =>
      Math.round(MARGIN + (high > low ? (layout[path]![axis] - low) / (high - low) : 0.5) * (length - 2 * MARGIN));
  };
  const [x, y] = [scaled('x', WIDTH), scaled('y', HEIGHT)];
  const lines = graph.mapEdges(
    (_edge, _attributes, a, b) => `<line x1="${x(a)}" y1="${y(a)}" x2="${x(b)}" y2="${y(b)}"/>`,
  );
  const labelled: { x: number; y: number; reach: number }[] = [];
  const nodes = pages.map(({ path, title }) => {
    // The best linked pages come first. A label that would cover one of theirs shows on hover or focus.
    const name = truncate(title, LABEL.characters);
    const box = { x: x(path), y: y(path), reach: name.length * LABEL.halfCharacterWidth };
    const hasRoom = labelled.every(
      (other) => Math.abs(other.x - box.x) > other.reach + box.reach || Math.abs(other.y - box.y) > LABEL.height,
    );
    if (hasRoom) labelled.push(box);
    const radius = Math.min(18, 5 + Math.round(Math.sqrt(degreeOf(path)) * 1.5));
    const label = `<text x="${x(path)}" y="${y(path) - radius - 6}">${escapeUTF8(name)}</text>`;
    const circle = `<circle cx="${x(path)}" cy="${y(path)}" r="${radius}"/>`;
    return `<a href="${hrefOf(path)}" class="${hasRoom ? 'main' : 'minor'}"><title>${escapeUTF8(title)}</title>${circle}${label}</a>`;
  });
  return `<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-label="The pages and their links">${[...lines, ...nodes].join('\n')}</svg>`;
}
