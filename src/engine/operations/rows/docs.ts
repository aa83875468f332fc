import { z } from 'zod';
import { keptDocs, listDocs, lookUpDocs } from '../../knowledge/docs/lookup';
import { REGISTRIES, registriesOf, registryAddresses } from '../../knowledge/docs/registry';
import { docsTarget, ECOSYSTEMS } from '../../knowledge/docs/target';
import { redactCredentials } from '../../text/secrets';
import { operation } from '../operation';

const AGENT_PAGE = 40_000;

export const lookup_docs = operation({
  description: 'Get the documentation of an npm, PyPI or Go package, or at a web address, and keep it as a source.',
  schema: z.object({
    name: z.string().trim().min(1).max(2000).describe("A package's name, a Go import path, or a web address"),
    ecosystem: z.enum(ECOSYSTEMS).optional().describe('By default go for an import path, and otherwise npm'),
    version: z.string().optional().describe('An exact version; by default the latest'),
    refresh: z.boolean().default(false).describe('Ask the registry again, even if a copy is kept'),
    offset: z.int().nonnegative().default(0).describe("To read on in a long text: the last result's `next`"),
  }),
  writes: true,
  fetches: true,
  onlyReads: (args, { session }) => !args.refresh && !!keptDocs(session.wiki, docsTarget(args)),
  async run({ refresh, offset, ...given }, { session, actor, approveRedirect }) {
    const docs = await lookUpDocs(session.wiki, docsTarget(given), { actor, refresh, approveRedirect });
    // Redacted before it is cut, or the halves of a credential would each pass for text.
    const text = actor === 'agent' ? redactCredentials(docs.text) : docs.text;
    const end = actor === 'agent' ? offset + AGENT_PAGE : Infinity;
    return { ...docs, text: text.slice(offset, end), next: end < text.length ? end : undefined };
  },
});

export const list_docs = operation({
  description: 'List the documentation that has been looked up and is kept.',
  schema: z.object({}),
  run: (_args, { session }) => ({ docs: listDocs(session.wiki) }),
});

export const get_registries = operation({
  description: 'Read the addresses that documentation is looked up at.',
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => registriesOf(session.host.preferences),
});

export const set_registries = operation({
  description: 'Look documentation up at mirrors. An address that is left out is the public one again.',
  schema: registryAddresses,
  userOnly: true,
  run: (addresses, { session }) => session.host.preferences.set(REGISTRIES, addresses),
});
