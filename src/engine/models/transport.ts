export interface Usage {
  /** All prompt tokens, cached ones included. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** Where the provider states what the call cost. */
  dollars?: number;
}

export interface ModelRequest {
  system: string;
  user: string;
  /** A JPEG that the model is to look at. */
  image?: Uint8Array;
  /** Constrains the reply to JSON. */
  format?: { name: string; schema: Record<string, unknown> };
  maxTokens: number;
  signal: AbortSignal;
  /** Called with each piece of the reply, and with '' for any other sign of life. */
  onText: (piece: string) => void;
}

export interface Completion {
  text: string;
  finish: 'stop' | 'length' | 'refused';
  usage?: Usage;
}

/** One call to one model, with no retry. It rejects with an `HttpFailure` where the server gave a reason. */
export type Transport = (request: ModelRequest) => Promise<Completion>;

export class HttpFailure extends Error {
  constructor(
    readonly status: number,
    readonly body: string,
    readonly retryAfter?: string,
  ) {
    super(`HTTP ${status}`);
  }
}

export interface Endpoint {
  baseUrl: string;
  model: string;
  apiKey?: string;
  window: number;
}

/**
 * `fetch` for model servers. It drops the `User-Agent` that libraries set, which fails preflights; follows no
 * redirect, which could carry a key elsewhere; and turns an error status into an `HttpFailure`.
 */
export async function modelFetch(url: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.delete('user-agent');
  const response = await fetch(url, { ...init, headers, redirect: 'error', credentials: 'omit' });
  if (response.ok) return response;
  throw new HttpFailure(response.status, await response.text(), response.headers.get('retry-after') ?? undefined);
}
