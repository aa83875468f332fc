import type { ExportFiles, Snapshot } from '../snapshot';

export interface Format {
  title: string;
  description: string;
  /** Text that looks like a credential is left out of it. */
  isForPublishing: boolean;
  load: () => Promise<{ render: (snapshot: Snapshot) => ExportFiles | Promise<ExportFiles> }>;
}

export const FORMATS = {
  site: {
    title: 'Website',
    description: 'Static HTML, with working citations and the graph.',
    isForPublishing: true,
    load: () => import('../site/site'),
  },
  obsidian: {
    title: 'Obsidian vault',
    description: 'The pages as they are, with their attachments and cited originals.',
    isForPublishing: false,
    load: () => import('./obsidian'),
  },
  okf: {
    title: 'Open Knowledge Format',
    description: 'A bundle of standard Markdown that other knowledge tools read.',
    isForPublishing: false,
    load: () => import('./okf'),
  },
  'llms-txt': {
    title: 'llms.txt',
    description: 'An annotated index for language models, with each page beside it.',
    isForPublishing: true,
    load: () => import('./llms-txt'),
  },
  'llms-full': {
    title: 'llms-full.txt',
    description: 'Every page in one text, to paste into a prompt.',
    isForPublishing: true,
    load: () => import('./llms-full'),
  },
  slides: {
    title: 'Slides',
    description: 'A Marp deck, with the sources at the foot of each slide.',
    isForPublishing: false,
    load: () => import('./slides'),
  },
  anki: {
    title: 'Anki cards',
    description: 'A card for each undisputed claim, with its quote on the back.',
    isForPublishing: false,
    load: () => import('./anki'),
  },
  timeline: {
    title: 'Timeline',
    description: 'The claims that state a date, in order, as Markdown and for TimelineJS.',
    isForPublishing: false,
    load: () => import('./timeline'),
  },
  csv: {
    title: 'Citation table',
    description: 'A CSV row for each quote, with its claim and its place in the source.',
    isForPublishing: false,
    load: () => import('./csv'),
  },
  json: {
    title: 'JSON',
    description: 'Pages, claims, evidence, disputes, history and cost.',
    isForPublishing: false,
    load: () => import('./json'),
  },
  graphml: {
    title: 'GraphML',
    description: 'The graph of pages and links, for Gephi, yEd or NetworkX.',
    isForPublishing: false,
    load: () => import('./graphml'),
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
