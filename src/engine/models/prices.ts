import { isLocalAddress, providerOf } from './providers';
import type { ModelChoice } from './settings';
import type { Usage } from './transport';

/** Dollars for a call, or null where the price is unknown. */
export type Pricer = (usage: Usage) => number | null;

export async function pricerFor({ provider, baseUrl, model = '' }: ModelChoice): Promise<Pricer> {
  // A generic server on this machine may be a proxy to a paid one, so only named local runtimes count as free.
  const isHosted = providerOf(provider).keysUrl !== undefined || provider === 'openai-compatible';
  if (!baseUrl || (!isHosted && isLocalAddress(baseUrl))) return () => 0;
  if (provider === 'openai-compatible' && isLocalAddress(baseUrl)) return (usage) => usage.dollars ?? null;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const where = providerOf(provider).keysUrl
    ? { providerId: provider === 'gemini' ? 'google' : provider }
    : { providerApiUrl: baseUrl };
  return ({ input, output, cacheRead = 0, cacheWrite = 0, dollars }) => {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    return dollars ?? calcPrice(usage, model, where)?.total_price ?? null;
  };
}
