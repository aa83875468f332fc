import pLimit, { type LimitFunction } from 'p-limit';
import { IbidError } from '../errors';
import { diagnose } from './diagnose';
import type { Embedded } from './embedded';
import { type Pricer, pricerFor } from './prices';
import { providerOf } from './providers';
import type { ModelChoice } from './settings';
import { type Completion, type Endpoint, modelFetch, type ModelRequest, type Transport } from './transport';

const DEFAULT_TIMEOUT_SECONDS = 90;
/** A download reports progress only after each shard. */
const EMBEDDED_TIMEOUT_SECONDS = 900;
const BACKOFF_MS = [500, 2000, 5000, 10_000];
const MAX_WAIT_MS = 90_000;
/** Browsers speak HTTP/2 only over TLS. Without it, a further call would wait unsent while its time-out ran. */
const HTTP1_CONNECTIONS = 6;

/** One chosen model, ready to call. */
export interface Connection {
  /** Such as "anthropic/claude-haiku-4-5". */
  name: string;
  /** Differs between models that could answer differently. */
  identity: string;
  window: number;
  price: Pricer;
  /** Limits the calls that run at once. */
  slots: LimitFunction;
  /** Calls the model, waiting and trying again where that can help. `onRetry` means: discard the text so far. */
  send(request: ModelRequest, options?: { retries?: number; onRetry?: () => void }): Promise<Completion>;
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    signal.addEventListener('abort', () => resolve(clearTimeout(timer)), { once: true });
  });
}

async function untilSilent(transport: Transport, request: ModelRequest, seconds: number): Promise<Completion> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onText = (piece: string): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), seconds * 1000);
    request.onText(piece);
  };
  try {
    onText('');
    return await transport({ ...request, onText, signal: AbortSignal.any([request.signal, silence.signal]) });
  } catch (error) {
    if (!silence.signal.aborted) throw error;
    throw new IbidError(
      'timeout',
      `The model timed out: it sent nothing for ${seconds} s. Retry, or allow it longer in Settings.`,
    );
  } finally {
    clearTimeout(timer);
  }
}

/** llama.cpp states its window. If it cannot be asked, the first call says why. */
async function serverWindow({ provider, baseUrl }: ModelChoice): Promise<number | undefined> {
  if (provider !== 'llamacpp') return undefined;
  return modelFetch(`${baseUrl!.replace(/\/v1$/, '')}/props`, { signal: AbortSignal.timeout(3000) })
    .then((response) => response.json() as Promise<{ default_generation_settings?: { n_ctx?: number } }>)
    .then(
      (props) => props.default_generation_settings?.n_ctx,
      () => undefined,
    );
}

async function transportFor(choice: ModelChoice, endpoint: Endpoint, embedded: Embedded): Promise<Transport> {
  if (choice.provider === 'webllm') return embedded.transport(endpoint.model);
  if (choice.provider === 'ollama') return (await import('./ollama-transport')).ollamaTransport(endpoint);
  return (await import('./sdk-transport')).sdkTransport(choice.provider, endpoint);
}

export async function connect(
  choice: ModelChoice,
  apiKey: string | undefined,
  embedded: Embedded,
): Promise<Connection> {
  const provider = providerOf(choice.provider);
  if (provider.keysUrl && !apiKey)
    throw new IbidError('unauthorized', `${provider.name} needs an API key. Enter it in Settings.`);
  const endpoint: Endpoint = {
    baseUrl: choice.baseUrl ?? '',
    model: choice.model ?? 'default',
    apiKey,
    window: choice.contextWindow ?? (await serverWindow(choice)) ?? provider.window,
  };
  const transport = await transportFor(choice, endpoint, embedded);
  const timeoutSeconds =
    choice.timeoutSeconds ?? (choice.provider === 'webllm' ? EMBEDDED_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS);
  const concurrency = choice.concurrency ?? provider.concurrency;
  // One call that is told to wait holds back the others too.
  let quietUntil = 0;

  return {
    name: `${choice.provider}/${endpoint.model}`,
    identity: `${choice.provider} ${endpoint.baseUrl} ${endpoint.model}`,
    window: endpoint.window,
    price: await pricerFor(choice),
    slots: pLimit(endpoint.baseUrl.startsWith('http:') ? Math.min(concurrency, HTTP1_CONNECTIONS) : concurrency),
    async send(request, { retries = BACKOFF_MS.length, onRetry } = {}) {
      for (let attempt = 0; ; attempt++) {
        if (quietUntil > Date.now()) await pause(quietUntil - Date.now(), request.signal);
        request.signal.throwIfAborted();
        try {
          return await untilSilent(transport, request, timeoutSeconds);
        } catch (cause) {
          request.signal.throwIfAborted();
          const { error, retryAfterMs } = diagnose(cause, provider, endpoint);
          const allowed = error.code === 'unreachable' ? Math.min(retries, 2) : retries;
          if (retryAfterMs === undefined || retryAfterMs > MAX_WAIT_MS || attempt >= allowed) throw error;
          quietUntil = Math.max(
            quietUntil,
            Date.now() + (retryAfterMs || BACKOFF_MS[attempt]! * (0.75 + Math.random() / 2)),
          );
          onRetry?.();
        }
      }
    },
  };
}
