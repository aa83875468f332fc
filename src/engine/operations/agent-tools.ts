/** The rows that are offered as MCP tools. An agent chooses by these words alone, so they say when to use each. */
import { z } from 'zod';
import type { Operation } from './operation';

export interface AgentTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  annotations: { readOnlyHint: boolean; openWorldHint: boolean };
}

const TOOLS: Record<string, string> = {
  context:
    'Start here before a task. Gives what the wiki knows that bears on a topic, an entity or a task, within a token budget: cited claims, past decisions, notes on web pages, and kept documentation. With `to`, it explains how two topics are linked.',
  search: "Search the wiki's pages, notes and sources. Gives one hit for each file, with a path for read_page.",
  ask: 'Answer a question from the wiki alone, with the quotes that support the answer. `gap` is set when the wiki does not know. It may call the model that the user chose.',
  read_page:
    'Read one page or note by its path: its Markdown, its claims with their evidence, its links and backlinks.',
  list_pages: 'List pages and notes with their paths, types, statuses and summaries. Set `limit` in a large wiki.',
  list_entities:
    'List the people, places, concepts and named pieces of code that the wiki knows of, with their aliases.',
  list_claims:
    'List the claims of a page, each with its id, confidence, verbatim quotes, and whether sources dispute it. Without `page` it lists the whole wiki, which can be long.',
  list_decisions:
    'List the decision records, with their reasons and status. Check these before proposing a change of design.',
  status: "Count the wiki's pages, sources, claims and open disputes. Use it to see that a wiki is open.",
  health:
    "Report the wiki's health: the claims that are stale, of low confidence or contested, and those that much else rests on.",
  add_source:
    'Add a document and compile it into cited pages. Give a `path` in the folder, a `url`, or a `title` with `text`.',
  annotate_url:
    'Keep a note on a web page that proved useful: what it says, and the pages or code that it concerns. Annotating an address again updates its note.',
  record_decision:
    'Record a decision with its context and consequences, so that later work finds it. It can supersede an earlier one and rest on claims.',
  lookup_docs:
    'Get the documentation of an npm, PyPI or Go package, or at a web address. It is kept by version, so a second lookup is immediate, offline and needs no approval.',
  list_workflows: 'List the maintenance and research workflows that run_workflow can run.',
  run_workflow: 'Run a workflow by its name from list_workflows, and wait for its summary.',
};

/** Arguments that only code in the page can give or use. */
const PAGE_ONLY = ['file', 'stream'];

function toolOf(name: string, description: string, { schema, writes, fetches }: Operation): AgentTool {
  const {
    $schema: _dialect,
    properties = {},
    ...rest
  } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return {
    name,
    description: writes || fetches ? `${description} The user is asked to approve it in the Ibid tab.` : description,
    inputSchema: {
      ...rest,
      properties: Object.fromEntries(Object.entries(properties).filter(([key]) => !PAGE_ONLY.includes(key))),
    },
    annotations: { readOnlyHint: !writes, openWorldHint: !!fetches },
  };
}

export function agentTools(operations: Record<string, Operation>): AgentTool[] {
  return Object.entries(TOOLS).flatMap(([name, description]) =>
    operations[name] ? toolOf(name, description, operations[name]) : [],
  );
}
