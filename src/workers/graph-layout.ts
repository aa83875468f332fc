/** Clusters a graph and lays it out, off the main thread. The same graph always gets the same picture. */
import { expose } from 'comlink';
import { UndirectedGraph } from 'graphology';
import louvain from 'graphology-communities-louvain';
import forceAtlas2 from 'graphology-layout-forceatlas2';
import { groupBy } from '../engine/collections';

export interface Layout {
  /** x and y for each node. */
  positions: Float32Array;
  /** For each node; 0 is the largest cluster. */
  clusters: Uint32Array;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 10;
/** Above this many nodes the forces take long enough that the clusters are shown first. */
const LARGE = 300;

/** The nth point of a sunflower, which fills a disc evenly. */
const seed = (n: number, turn: number = n): [number, number] => [
  SPACING * Math.sqrt(n) * Math.cos(turn * GOLDEN_ANGLE),
  SPACING * Math.sqrt(n) * Math.sin(turn * GOLDEN_ANGLE),
];

async function layOut(
  order: number,
  edges: [number, number][],
  show: (layout: Layout) => Promise<void>,
): Promise<void> {
  const graph = new UndirectedGraph<{ x: number; y: number }>();
  for (let node = 0; node < order; node++) graph.addNode(node, { x: 0, y: 0 });
  for (const [from, to] of edges) graph.mergeEdge(from, to);

  const communities = louvain(graph, { randomWalk: false });
  const groups = [...groupBy(graph.nodes(), (node) => communities[node]).values()].sort((a, b) => b.length - a.length);
  const clusters = new Uint32Array(order);
  let placed = 0;
  for (const [cluster, nodes] of groups.entries()) {
    const [x, y] = seed(2 * (cluster === 0 ? 0 : placed + nodes.length / 2), cluster);
    for (const [index, node] of nodes.toSorted((a, b) => graph.degree(b) - graph.degree(a)).entries()) {
      const [dx, dy] = seed(index);
      graph.replaceNodeAttributes(node, { x: x + dx, y: y + dy });
      clusters[Number(node)] = cluster;
    }
    placed += nodes.length;
  }

  const report = (): Promise<void> =>
    show({ clusters, positions: new Float32Array(graph.mapNodes((_node, { x, y }) => [x, y]).flat()) });
  if (order > LARGE) await report();
  const settings = {
    ...forceAtlas2.inferSettings(graph),
    barnesHutOptimize: order > LARGE,
    barnesHutTheta: 1,
    gravity: order > LARGE ? 0.05 : 0.4,
  };
  if (order > 1) forceAtlas2.assign(graph, { iterations: order > LARGE ? 80 : 250, settings });
  await report();
}

export type GraphLayoutWorker = typeof layOut;

expose(layOut);
