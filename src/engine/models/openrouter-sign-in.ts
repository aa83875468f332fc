/** OpenRouter's PKCE flow, which gives the page a key without a backend. */
import { diagnose } from './diagnose';
import { PROVIDERS } from './providers';
import { IbidError } from '../errors';
import type { Preferences } from './settings';
import { modelFetch } from './transport';

const VERIFIER = 'openrouter verifier';

function base64Url(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** The address to send the user to. OpenRouter sends them back to `callbackUrl` with a `code`. */
export async function beginSignIn(preferences: Preferences, callbackUrl: string): Promise<string> {
  const verifier = base64Url(crypto.getRandomValues(new Uint8Array(32)));
  await preferences.set(VERIFIER, verifier);
  const challenge = base64Url(
    new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier))),
  );
  const query = new URLSearchParams({
    callback_url: callbackUrl,
    code_challenge: challenge,
    code_challenge_method: 'S256',
  });
  return `https://openrouter.ai/auth?${query}`;
}

/** Trades the code for a key. A code that this browser did not ask for is refused. */
export async function finishSignIn(preferences: Preferences, code: string): Promise<string> {
  const verifier = await preferences.get<string>(VERIFIER);
  if (!verifier)
    throw new IbidError('unauthorized', 'This sign-in was not started here. Start it again from Settings.');
  await preferences.set(VERIFIER, undefined);
  const provider = PROVIDERS.openrouter;
  try {
    const response = await modelFetch(`${provider.baseUrl}/auth/keys`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code, code_verifier: verifier, code_challenge_method: 'S256' }),
    });
    return ((await response.json()) as { key: string }).key;
  } catch (cause) {
    throw diagnose(cause, provider, provider).error;
  }
}
