import { z } from 'zod';
import { IbidError } from '../../errors';
import type { Preferences } from '../../models/settings';
import { redactCredentials } from '../../text/secrets';
import { foldSpace, truncate } from '../../text/words';
import { type IntakeSettings, readIntakeSettings } from '../settings';
import { isWebAddress } from './address';
import { downloadJson } from './download';

export interface WebResult {
  title: string;
  url: string;
  snippet: string;
}

const MAX_RESULTS = 10;
/** Tavily and SearXNG answer in the same shape. */
const reply = z.object({
  results: z.array(z.object({ title: z.string().nullish(), url: z.string(), content: z.string().nullish() })),
});

/** The origin that queries go to, if the user has set one. */
export async function searchAddress(preferences: Preferences): Promise<string | undefined> {
  const { search } = await readIntakeSettings(preferences);
  return search && new URL(search.address).origin;
}

export async function searchService(preferences: Preferences): Promise<NonNullable<IntakeSettings['search']>> {
  const { search } = await readIntakeSettings(preferences);
  if (search) return search;
  throw new IbidError('search_not_set', 'Web search is off. In Settings, enter a Tavily key or a SearXNG address.');
}

export async function searchWeb(preferences: Preferences, given: string, signal?: AbortSignal): Promise<WebResult[]> {
  const search = await searchService(preferences);
  const query = redactCredentials(given);
  const endpoint = `${search.address.replace(/(\/search)?\/*$/, '')}/search`;
  const { results } = await (
    search.kind === 'tavily'
      ? downloadJson(endpoint, reply, { signal, key: search.key, json: { query, max_results: MAX_RESULTS } })
      : downloadJson(`${endpoint}?${new URLSearchParams({ q: query, format: 'json' })}`, reply, {
          signal,
          key: search.key,
        })
  ).catch((error: unknown) => {
    if (!(error instanceof IbidError) || error.code === 'offline') throw error;
    const advice =
      search.kind === 'tavily'
        ? 'Check the key in Settings.'
        : 'SearXNG must allow the JSON format and requests from other sites.';
    throw new IbidError('search_failed', `${error.message} ${advice}`);
  });
  return results
    .filter(({ url }) => isWebAddress(url))
    .slice(0, MAX_RESULTS)
    .map(({ title, url, content }) => ({
      title: foldSpace(title || url),
      url,
      snippet: truncate(foldSpace(content ?? ''), 400),
    }));
}
