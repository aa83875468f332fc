import { UndirectedGraph } from 'graphology';
import Maximize from 'lucide-solid/icons/maximize';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Sigma, { DEFAULT_STYLES } from 'sigma';
import { pathLine } from 'sigma/rendering';
import { createEffect, createSignal, ErrorBoundary, type JSX, onCleanup } from 'solid-js';
import { truncate } from '../../engine/text/words';
import { isDark } from '../state/theme';
import type { LaidOutGraph } from './layout';

interface CanvasProps {
  graph: LaidOutGraph;
  /** A colour for each node that is shown. */
  colours: Map<number, string>;
  onNode: (node: number, at: { x: number; y: number }) => void;
}

/** Up to this many nodes, each has its label. */
const FEW = 25;

const THEMES = {
  light: { ink: '#23211d', ground: '#ffffff', edge: '#ddd7c9', tie: '#69645a' },
  dark: { ink: '#ebe7de', ground: '#2a2824', edge: '#403c35', tie: '#a8a295' },
};

function drawable({ nodes, edges, positions, degrees }: LaidOutGraph, colours: Map<number, string>): UndirectedGraph {
  const graph = new UndirectedGraph();
  const scale = Math.min(4.5, Math.max(0.9, 45 / Math.sqrt(colours.size)));
  for (const [node, color] of colours) {
    const size = scale * Math.min(4, 1 + Math.sqrt(degrees[node]!) / 3);
    graph.addNode(node, {
      x: positions[2 * node],
      y: positions[2 * node + 1],
      size,
      color,
      label: truncate(nodes[node]!.title, 28),
    });
  }
  for (const [from, to] of edges) if (colours.has(from) && colours.has(to)) graph.mergeEdge(from, to);
  return graph;
}

function renderer(container: HTMLElement, dark: boolean): Sigma {
  const { ink, ground, edge, tie } = THEMES[dark ? 'dark' : 'light'];
  return new Sigma(new UndirectedGraph(), container, {
    // No page links to itself here. With loops among the paths, every edge is drawn as a many-sided curve.
    primitives: { edges: { paths: [pathLine()] } },
    settings: {
      itemSizesReference: 'screen',
      stagePadding: 56,
      labelRenderedSizeThreshold: 0,

      labelGridCellSize: 140,
      allowInvalidContainer: true,
    },
    styles: {
      nodes: [
        DEFAULT_STYLES.nodes,
        {
          labelColor: ink,
          labelFont: 'system-ui, sans-serif',
          labelSize: 13,
          labelPosition: 'below',
          labelVisibility: (_attributes, { isHovered }, _state, { order }) =>
            isHovered || order <= FEW ? 'visible' : 'auto',
          backdropColor: ground,
          cursor: 'pointer',
        },
      ],
      edges: {
        size: 1,
        // Thousands of solid lines would hide the clusters.
        opacity: (_attributes, { isHighlighted }, _state, { size }) =>
          isHighlighted ? 1 : Math.min(1, 0.15 + 1000 / size),
        color: (_attributes, { isHighlighted }) => (isHighlighted ? tie : edge),
        depth: (_attributes, { isHighlighted }) => (isHighlighted ? 'topEdges' : 'edges'),
      },
    },
  });
}

/** The graph in WebGL. Hovering a node marks its links. */
export function GraphCanvas(props: CanvasProps): JSX.Element {
  const [sigma, setSigma] = createSignal<Sigma>();
  const mount = (container: HTMLElement): void => {
    createEffect(() => {
      const drawn = renderer(container, isDark());
      const mark = (node: string, isHighlighted: boolean): unknown =>
        drawn.getGraph().hasNode(node) && drawn.setEdgesState(drawn.getGraph().edges(node), { isHighlighted });
      drawn.on('enterNode', ({ node }) => void mark(node, true));
      drawn.on('leaveNode', ({ node }) => void mark(node, false));
      drawn.on('clickNode', ({ node, event }) => props.onNode(Number(node), event));
      drawn.on('afterRender', () => {
        const { order } = drawn.getGraph();
        if (order > 0) container.dataset.drawn = String(order);
      });
      const resizes = new ResizeObserver(() => {
        const { width, height } = drawn.getDimensions();
        if (width !== container.offsetWidth || height !== container.offsetHeight) drawn.scheduleRender();
      });
      resizes.observe(container);
      setSigma(drawn);
      onCleanup(() => {
        resizes.disconnect();
        drawn.kill();
      });
    });
    createEffect(() => sigma()?.setGraph(drawable(props.graph, props.colours)));
  };
  return (
    <ErrorBoundary
      fallback={<p class="note">The graph needs WebGL 2, which did not start in this browser. The lists still work.</p>}
    >
      <div class="graph-canvas" role="img" aria-label="The pages and their links" ref={mount} />
      <div class="graph-zoom">
        <button class="icon" aria-label="Zoom in" onClick={() => void sigma()?.getCamera().zoomIn()}>
          <Plus />
        </button>
        <button class="icon" aria-label="Zoom out" onClick={() => void sigma()?.getCamera().zoomOut()}>
          <Minus />
        </button>
        <button class="icon" aria-label="Show all" onClick={() => void sigma()?.getCamera().reset()}>
          <Maximize />
        </button>
      </div>
    </ErrorBoundary>
  );
}
