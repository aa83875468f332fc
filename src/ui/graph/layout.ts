import { proxy, wrap } from 'comlink';
import { createEffect, createSignal, onCleanup } from 'solid-js';
import type { WikiGraph } from '../../engine/store/graph';
import type { GraphLayoutWorker, Layout } from '../../workers/graph-layout';
import { attempt } from '../state/toasts';

export type LaidOutGraph = WikiGraph & Layout & { degrees: Uint32Array };

/** The graph with its clusters and places. The last picture stays until the next is ready. */
export function laidOut(graph: () => WikiGraph | undefined): () => LaidOutGraph | undefined {
  const [result, setResult] = createSignal<LaidOutGraph>();
  const start = (): Worker => new Worker(new URL('../../workers/graph-layout.ts', import.meta.url), { type: 'module' });
  // The first worker loads while the engine is still reading the graph.
  let spare: Worker | undefined = start();
  onCleanup(() => spare?.terminate());
  createEffect(() => {
    const given = graph();
    if (!given?.nodes.length) return setResult(undefined);
    const worker = spare ?? start();
    spare = undefined;
    onCleanup(() => worker.terminate());
    const degrees = new Uint32Array(given.nodes.length);
    for (const edge of given.edges) for (const node of edge) degrees[node]!++;
    const show = proxy((layout: Layout) => void setResult({ ...given, ...layout, degrees }));
    return attempt(() => wrap<GraphLayoutWorker>(worker)(given.nodes.length, given.edges, show));
  });
  return result;
}
