import { useSearchParams } from '@solidjs/router';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import type { GraphNode } from '../../engine/store/graph';
import { foldCase, plural } from '../../engine/text/words';
import { Menu, MenuItems } from '../components/menu';
import { Screen } from '../components/screen';
import { Select } from '../components/select';
import { PageMenuItems } from '../reading/page-menu';
import { AddFilesButton } from '../sources/add-sources';
import { query } from '../state/query';
import { hrefOf, withParameters } from '../state/routes';
import { GraphCanvas } from './canvas';
import { type Colouring, COLOURINGS, groupsOf } from './colours';
import { laidOut, type LaidOutGraph } from './layout';
import './graph.css';

const LISTED = 8;

function NodeMenu(props: { node: GraphNode }): JSX.Element {
  return (
    <>
      <a href={hrefOf(props.node)}>
        <strong dir="auto">{props.node.title}</strong>
      </a>
      <a href={`#${withParameters('/graph', { around: props.node.path })}`}>Show its neighbours</a>
      <PageMenuItems page={props.node} />
    </>
  );
}

function Explorer(props: { graph: LaidOutGraph }): JSX.Element {
  const [params, setParams] = useSearchParams<{ colour: Colouring }>();
  const colouring = (): Colouring =>
    params.colour && Object.hasOwn(COLOURINGS, params.colour) ? params.colour : 'cluster';
  const [words, setWords] = createSignal('');
  const [hidden, setHidden] = createSignal<string[]>([]);
  const [opened, setOpened] = createSignal<{ node: GraphNode; x: number; y: number }>();
  const groups = createMemo(() => groupsOf(props.graph, colouring()));
  const colours = createMemo(() => {
    const wanted = foldCase(words().trim());
    const matches = (node: number): boolean => !wanted || foldCase(props.graph.nodes[node]!.title).includes(wanted);
    const shown = groups().filter(({ name }) => !hidden().includes(name));
    return new Map(shown.flatMap(({ nodes, colour }) => nodes.filter(matches).map((node) => [node, colour] as const)));
  });
  const bestLinked = (): GraphNode[] => {
    const { degrees, nodes } = props.graph;
    return [...colours().keys()]
      .sort((a, b) => degrees[b]! - degrees[a]!)
      .slice(0, LISTED)
      .map((node) => nodes[node]!);
  };
  const isWaiting = (): boolean => props.graph.nodes.length === 0;
  const toggle = (name: string): unknown =>
    setHidden((names) => (names.includes(name) ? names.filter((other) => other !== name) : [...names, name]));
  const recolour = (colour: string): void => {
    setHidden([]);
    setParams({ colour }, { replace: true });
  };
  return (
    <div class="graph">
      <div class="graph-stage">
        <GraphCanvas
          graph={props.graph}
          colours={colours()}
          onNode={(node, { x, y }) => setOpened({ node: props.graph.nodes[node]!, x, y })}
        />
        <Show when={isWaiting()}>
          <progress aria-label="Laying out the graph" />
        </Show>
        <Show when={opened()} keyed>
          {({ node, x, y }) => (
            <MenuItems
              onClose={() => setOpened(undefined)}
              style={{ left: `min(${x}px, 100% - 16rem)`, top: `clamp(0px, ${y}px, 100% - 28rem)` }}
            >
              <NodeMenu node={node} />
            </MenuItems>
          )}
        </Show>
      </div>
      <div class="graph-controls">
        <input
          type="search"
          aria-label="Filter by title"
          placeholder="Filter by title"
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <label>
          Colour by
          <Select options={COLOURINGS} value={colouring()} onChange={recolour} />
        </label>
        <fieldset aria-label="Groups shown">
          <For each={groups()}>
            {({ name, colour, nodes }) => (
              <label>
                <input
                  type="checkbox"
                  style={{ 'accent-color': colour }}
                  checked={!hidden().includes(name)}
                  onChange={() => toggle(name)}
                />
                <bdi>{name}</bdi> <small>{nodes.length.toLocaleString('en')}</small>
              </label>
            )}
          </For>
        </fieldset>
        <section hidden={isWaiting()}>
          <h2 aria-live="polite">Best linked of {colours().size.toLocaleString('en')} shown</h2>
          <For each={bestLinked()} fallback={<p class="muted">No page passes these filters.</p>}>
            {(node) => (
              <Menu label={node.title} class="quiet" face={<bdi>{node.title}</bdi>}>
                <NodeMenu node={node} />
              </Menu>
            )}
          </For>
        </section>
      </div>
    </div>
  );
}

export default function GraphScreen(): JSX.Element {
  const [params] = useSearchParams<{ around: string }>();
  const data = query('graph', () => ({ around: params.around }));
  const graph = laidOut(data);
  return (
    <Screen
      title="Graph"
      wide
      failure={data.failure()}
      lede={
        <Show when={data()?.nodes.length}>
          {plural(data()!.nodes.length, 'page')} and {plural(data()!.edges.length, 'link')}. Click a page for its menu.{' '}
          <Show when={params.around}>
            <a href="#/graph">Show the whole wiki</a>
          </Show>
        </Show>
      }
    >
      <Show
        when={data()?.nodes.length !== 0}
        fallback={
          <section class="empty">
            <h2>Nothing to draw yet</h2>
            <p>Pages appear here, joined by their links, once you add documents.</p>
            <AddFilesButton />
          </section>
        }
      >
        {/* Mounted before the graph arrives, so that WebGL starts meanwhile. */}
        <Show when={!data.failure()}>
          <Explorer graph={graph()} />
        </Show>
      </Show>
    </Screen>
  );
}
