import { z } from 'zod';
import { readUrl, refreshSource } from '../../keep/keep-url';
import { checkedPath } from '../../folder/paths';
import {
  type IntakeSettings,
  intakeSettings,
  readIntakeSettings,
  type Service,
  writeIntakeSettings,
} from '../../sources/settings';
import { searchWeb } from '../../sources/web/web-search';
import { operation } from '../operation';

export const read_url = operation({
  description: "Fetch a web page's text, without storing it.",
  schema: z.object({ url: z.string() }),
  fetches: true,
  run: ({ url }, { session, approveRedirect }) => readUrl(session.wiki, url, { approveRedirect }),
});

export const search_web = operation({
  description: 'Search the web with the service that the user has set up.',
  schema: z.object({ query: z.string().trim().min(1).max(400) }),
  fetches: true,
  run: async ({ query }, { session }) => ({ results: await searchWeb(session.host.preferences, query) }),
});

export const refresh_source = operation({
  description:
    'Take a new snapshot of a web source, without compiling it. If the text changed, both versions are returned.',
  schema: z.object({ path: z.string() }),
  writes: true,
  fetches: true,
  async run({ path }, { session, actor, approveRedirect }) {
    const { source, changed, before, after } = await refreshSource(session.wiki, checkedPath(path), {
      actor,
      approveRedirect,
    });
    return { source: source.path, changed, edits: changed ? [{ path: source.path, before, after }] : [] };
  },
});

function withoutKeys({
  reader,
  search,
  ...rest
}: IntakeSettings): IntakeSettings & { hasKey: Record<'reader' | 'search', boolean> } {
  return {
    ...rest,
    reader: reader && { address: reader.address },
    search: search && { kind: search.kind, address: search.address },
    hasKey: { reader: !!reader?.key, search: !!search?.key },
  };
}

/** A key that is left out stays, as long as the origin does. */
function withKey<T extends Service>(given: T | undefined, stored: Service | undefined): T | undefined {
  const isSameOrigin = given && stored && new URL(given.address).origin === new URL(stored.address).origin;
  return isSameOrigin && given.key === undefined ? { ...given, key: stored.key } : given;
}

export const get_intake_settings = operation({
  description: 'Show how images are read, and which reader service and web search are set. Keys are never shown.',
  schema: z.object({}),
  userOnly: true,
  run: async (_args, { session }) => withoutKeys(await readIntakeSettings(session.host.preferences)),
});

export const set_intake_settings = operation({
  description: 'Set how images are read, the reader service and web search. What is left out is turned off.',
  schema: intakeSettings,
  userOnly: true,
  async run(given, { session: { host } }) {
    const stored = await readIntakeSettings(host.preferences);
    const settings = {
      ...given,
      reader: withKey(given.reader, stored.reader),
      search: withKey(given.search, stored.search),
    };
    await writeIntakeSettings(host.preferences, settings);
    return withoutKeys(settings);
  },
});
