import { groupBy, maxBy } from '../../engine/collections';
import type { LaidOutGraph } from './layout';

export const COLOURINGS = { cluster: 'Cluster', status: 'Status', type: 'Type', confidence: 'Confidence' } as const;
export type Colouring = keyof typeof COLOURINGS;

export interface Group {
  name: string;
  colour: string;
  nodes: number[];
}

/** Mid-tones, which stand out on the light paper and on the dark. */
const [GREEN, AMBER, BLUE, RED, VIOLET] = ['#3f9a7c', '#d6932f', '#5287cf', '#d2604f', '#9a72c4'];
const PALETTE = [GREEN, AMBER, BLUE, RED, VIOLET, '#3fa7b8', '#cf6fa3', '#8fa03c', '#a97c55', '#6f74d6'];
const GREY = '#9b968b';
const MEANINGS = new Map(
  Object.entries({
    active: GREEN,
    high: GREEN,
    medium: AMBER,
    contradicted: RED,
    low: RED,
    stale: AMBER,
    draft: BLUE,
    archived: VIOLET,
  }),
);

/** The largest groups get a colour each, and the rest share grey. A cluster is named after its best-linked page. */
export function groupsOf(graph: LaidOutGraph, by: Colouring): Group[] {
  const keyOf = (node: number): string | null =>
    by === 'cluster' ? (graph.degrees[node] ? String(graph.clusters[node]) : null) : graph.nodes[node]![by];
  const groups = groupBy(graph.nodes.keys(), keyOf);
  const named = [...groups].filter(([key]) => key !== null).sort(([, a], [, b]) => b.length - a.length);
  const rest = named.slice(PALETTE.length).flatMap(([, nodes]) => nodes);
  const coloured = named.slice(0, PALETTE.length).map(([key, nodes], index) => ({
    name: by === 'cluster' ? graph.nodes[maxBy(nodes, (node) => graph.degrees[node]!)!]!.title : key!,
    colour: (by !== 'type' && MEANINGS.get(key!)) || PALETTE[index]!,
    nodes,
  }));
  return [
    ...coloured,
    { name: 'Others', colour: GREY, nodes: rest },
    { name: by === 'cluster' ? 'Not linked' : 'None', colour: GREY, nodes: groups.get(null) ?? [] },
  ].filter(({ nodes }) => nodes.length > 0);
}
