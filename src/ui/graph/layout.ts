import { proxy, wrap } from 'comlink';
import { createEffect, createSignal, onCleanup } from 'solid-js';
import type { WikiGraph } from '../../engine/store/graph';
import type { GraphLayoutWorker, Layout } from '../../workers/graph-layout';
import { attempt } from '../state/toasts';

export type LaidOutGraph = WikiGraph & Layout & { degrees: Uint32Array };

const NOTHING: LaidOutGraph = {
  nodes: [],
  edges: [],
  positions: new Float32Array(),
  clusters: new Uint32Array(),
  degrees: new Uint32Array(),
};

/** The graph with its clusters and places. It is empty at first, and each picture stays until the next is ready. */
export function laidOut(graph: () => WikiGraph | undefined): () => LaidOutGraph {
  const [result, setResult] = createSignal(NOTHING);
  const start = (): Worker => new Worker(new URL('../../workers/graph-layout.ts', import.meta.url), { type: 'module' });
  // The first worker loads while the engine is still reading the graph.
  let spare: Worker | undefined = start();
  onCleanup(() => spare?.terminate());
  createEffect(() => {
    const given = graph();
    if (!given?.nodes.length) return setResult(NOTHING);
    const worker = spare ?? start();
    spare = undefined;
    onCleanup(() => worker.terminate());
    const degrees = new Uint32Array(given.nodes.length);
    for (const edge of given.edges) for (const node of edge) degrees[node]!++;
    // The worker goes on only once a picture is drawn, and so takes no processor from the drawing.
    const show = proxy(async (layout: Layout) => {
      setResult({ ...given, ...layout, degrees });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    });
    const layOut = wrap<GraphLayoutWorker>(worker);
    return attempt(() => layOut(given.nodes.length, given.edges, show).finally(() => worker.terminate()));
  });
  return result;
}
