import { IbidError } from '../errors';
import { redactCredentials } from '../text/secrets';
import { foldSpace, truncate } from '../text/words';
import type { Provider } from './providers';
import { type Endpoint, HttpFailure } from './transport';

export interface Diagnosis {
  error: IbidError;
  /** Present where waiting can help: the delay that the server asked for, or 0 if it named none. */
  retryAfterMs?: number;
}

const OUT_OF_CREDIT =
  /insufficient[_ ](quota|balance|credits?|funds)|credit balance|spend(ing)?[_ ](cap|limit)|usage limits?|billing_(hard_limit|not_active|error)|out of credits?/i;
const DAILY_QUOTA = /PerDay|per[ -]day|daily (quota|limit)/i;
const TOO_LONG = /context[_ ](length|size|window)|prompt is too long|maximum number of tokens|too many tokens/i;
const BAD_KEY = /API_KEY_INVALID|api key not valid|invalid[_ ]api[_ ]key/i;

function serverWords(body: string, apiKey: string | undefined): string {
  const message =
    /"(?:message|error|detail)"\s*:\s*"((?:\\.|[^"\\])*)"/.exec(body)?.[1] ?? body.replace(/<[^>]*>/g, ' ');
  const safe = redactCredentials(apiKey ? message.replaceAll(apiKey, '[redacted]') : message);
  return safe.trim()
    ? ` It said: “${truncate(foldSpace(safe.replace(/\\n/g, ' ').replace(/\\(.)/g, '$1')), 240)}”`
    : '';
}

function requestedDelayMs({ retryAfter, body }: HttpFailure): number {
  const seconds = Number(retryAfter ?? /"retryDelay"\s*:\s*"([\d.]+)s"/.exec(body)?.[1] ?? 0);
  return Math.max(0, Number.isNaN(seconds) ? Date.parse(retryAfter!) - Date.now() || 0 : seconds * 1000);
}

/** Names the cause of a failed call and its fix, and tells "wait" from "out of credit". */
export function diagnose(
  cause: unknown,
  provider: Provider,
  endpoint: Pick<Endpoint, 'baseUrl' | 'model' | 'apiKey'>,
): Diagnosis {
  if (cause instanceof IbidError) return { error: cause };
  const server = provider.keysUrl ? provider.name : `The server at ${endpoint.baseUrl}`;
  if (!(cause instanceof HttpFailure)) {
    const fix = provider.unreachable ?? 'Check your connection, and test the key in Settings.';
    const message = `${server} could not be reached, or broke off its reply. ${fix}`;
    return { error: new IbidError('unreachable', message), retryAfterMs: 0 };
  }

  const { status, body } = cause;
  const failure = (code: string, message: string): IbidError =>
    new IbidError(code, `${server} ${message.replace('#', `(HTTP ${status})`)}${serverWords(body, endpoint.apiKey)}`);
  // Anthropic's rate limits name a delay, and its spending cap does not.
  const isSpendingCap = provider.protocol === 'anthropic' && status === 429 && !cause.retryAfter;
  if (status === 402 || isSpendingCap || OUT_OF_CREDIT.test(body)) {
    return {
      error: failure(
        'out_of_credit',
        'says that the account is out of credit or over its spending limit #. Add credit, then retry.',
      ),
    };
  }
  if (status === 401 || status === 403 || BAD_KEY.test(body)) {
    return { error: failure('unauthorized', 'refused the API key #. Check the key in Settings.') };
  }
  if (status === 429 && DAILY_QUOTA.test(body)) {
    return {
      error: failure('out_of_credit', "says that today's quota is used up #. Retry tomorrow, or choose another model."),
    };
  }
  const retryAfterMs = requestedDelayMs(cause);
  if (status === 429)
    return {
      error: failure('rate_limited', 'is holding requests to a rate limit #. Wait a while, then retry.'),
      retryAfterMs,
    };
  if (status === 413 || TOO_LONG.test(body))
    return { error: failure('cut_off', "found the prompt too long for the model's window #.") };
  if (status === 404) {
    return {
      error: failure(
        'unknown_model',
        `has no model “${endpoint.model}”, or the address is wrong #. Check both; most addresses end in /v1.`,
      ),
    };
  }
  if (status >= 500 || status === 408)
    return { error: failure('server_error', 'failed or is overloaded #. Retry later.'), retryAfterMs };
  return { error: failure('request_refused', 'refused the request #.') };
}
