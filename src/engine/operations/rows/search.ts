import { z } from 'zod';
import { writeRouting } from '../../ask/routing-file';
import { IbidError } from '../../errors';
import { checkedPath } from '../../folder/paths';
import { parsePage } from '../../markdown/page';
import { openLines } from '../../search/cited-lines';
import { embeddingChoice } from '../../search/embedder';
import { relatedPages } from '../../search/related';
import { readBranches } from '../../search/routing';
import { sectionOf } from '../../search/sections';
import { suggestSpelling } from '../../search/spelling';
import { findDocument } from '../../store/queries';
import { readNote } from '../../store/read-note';
import { operation } from '../operation';

const filter = z.string().optional();
const line = z.int().positive().optional();
const LISTED_VALUES = 200;

export const search = operation({
  description:
    'Search pages, notes and sources. It gives one hit for each file. "A phrase" must match; word* is a prefix.',
  schema: z.object({
    query: z.string(),
    limit: z.int().min(1).max(1000).default(10),
    mode: z.enum(['keyword', 'hybrid']).optional(),
    prefix: z.boolean().optional().describe('Whether the last word may be unfinished'),
    type: filter,
    tag: filter,
    status: filter,
    source: filter,
    kind: z.enum(['page', 'note', 'source', 'data']).optional(),
    branch: filter.describe('A branch of ROUTING.md'),
  }),
  async run({ query, limit, branch, ...options }, { session: { wiki } }) {
    const within = branch ? new Set((await readBranches(wiki.folder, wiki.db)).get(branch)) : undefined;
    const found = await wiki.search.run(query, limit, { ...options, within });
    return {
      ...found,
      suggestion: found.hits.length === 0 ? suggestSpelling(wiki.db, query.slice(0, 200)) : undefined,
    };
  },
});

export const suggest_spelling = operation({
  description: "Correct a query's unknown words from the wiki's own.",
  schema: z.object({ query: z.string() }),
  run: ({ query }, { session }) => ({ suggestion: suggestSpelling(session.wiki.db, query.slice(0, 200)) }),
});

export const list_filters = operation({
  description: 'List the types, tags, statuses, sources and branches that a search can be narrowed to.',
  schema: z.object({}),
  async run(_args, { session: { wiki } }) {
    const commonest = (value: string, from: string): string[] =>
      wiki.db
        .column<string>(`SELECT ${value} FROM ${from} GROUP BY 1 ORDER BY count(*) DESC LIMIT ${LISTED_VALUES}`)
        .sort((a, b) => a.localeCompare(b));
    const facet = (name: string): string[] =>
      commonest('value', `facets WHERE facet = '${name}' AND document NOT IN (SELECT id FROM documents WHERE hidden)`);
    return {
      type: commonest('type', 'documents WHERE type NOT NULL AND NOT hidden'),
      tag: facet('tag'),
      status: commonest('status', 'documents WHERE status NOT NULL AND NOT hidden'),
      source: facet('source'),
      branch: [...(await readBranches(wiki.folder, wiki.db)).keys()],
    };
  },
});

export const related_pages = operation({
  description: 'List the pages and notes that are most like one page.',
  schema: z.object({ path: z.string(), limit: z.int().min(1).max(50).default(6) }),
  run({ path, limit }, { session: { wiki } }) {
    const document = findDocument(wiki.db, checkedPath(path));
    if (!document) throw new IbidError('not_found', `There is no page at ${path}.`);
    return { pages: relatedPages(wiki.db, wiki.search.vectors, document.id, limit) };
  },
});

export const read_section = operation({
  description: 'Read what stands under one heading of a page or note.',
  schema: z.object({ path: z.string(), heading: z.string() }),
  async run({ path, heading }, { session }) {
    return sectionOf(parsePage(path, await readNote(session.wiki.folder, path)), heading);
  },
});

export const read_lines = operation({
  description: "Read the lines behind another tool's citation, such as ^[report.pdf:12-18], or a YAML or JSON file.",
  schema: z.object({ file: z.string(), firstLine: line, lastLine: line }),
  userOnly: true,
  run: (cited, { session: { wiki } }) => openLines(wiki.folder, wiki.db, cited),
});

export const update_routing = operation({
  description: 'Write ROUTING.md, which sorts pages into topic branches, and keep it up to date from then on.',
  schema: z.object({}),
  writes: true,
  run: async (_args, { session, actor }) => ({ change: await writeRouting(session.wiki, actor) }),
});

export const get_embeddings = operation({
  description: 'Say what serves search by meaning, and how much of the wiki it has embedded.',
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => session.wiki.search.vectors.status(),
});

export const set_embeddings = operation({
  description: 'Choose what serves search by meaning: "local" (a model on this device), "openai-compatible" or "none".',
  schema: z.object({
    provider: z.enum(['none', 'local', 'openai-compatible']),
    baseUrl: z.string().optional(),
    model: z.string().optional(),
    apiKey: z.string().optional(),
  }),
  userOnly: true,
  async run({ apiKey, ...given }, { session }) {
    const choice = embeddingChoice.safeParse(given).data;
    if (!choice)
      throw new IbidError(
        'invalid_arguments',
        "Give the server's address, such as http://localhost:11434/v1, and a model.",
      );
    if (apiKey && 'baseUrl' in choice) await session.settings.setKey(choice.baseUrl, apiKey);
    await session.wiki.search.vectors.choose(choice);
  },
});
