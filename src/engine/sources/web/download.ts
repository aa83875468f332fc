import type { z } from 'zod';
import { IbidError } from '../../errors';
import { checkSize } from '../limits';

export interface Download {
  /** After redirects. */
  url: string;
  type: string;
  body: Blob;
}

export interface FetchOptions {
  signal?: AbortSignal;
  /** Awaited before the reply of another host is read. A browser names that host only once it has asked it. */
  approveRedirect?: (from: string, to: string) => Promise<void>;
}

interface RequestOptions extends FetchOptions {
  accept?: string;
  /** Sent as a bearer token. A request that carries one follows no redirect. */
  key?: string;
  json?: unknown;
}

const SILENCE_MS = 30_000;

/** The server says that it has nothing at the address. */
export class NoSuchPage extends IbidError {}

function refusal(status: number, url: string): IbidError {
  const { host } = new URL(url);
  if (status === 401 || status === 403)
    return new IbidError('login_wall', `${host} refused the request (HTTP ${status}): it needs a login or a key.`);
  if (status === 404 || status === 410)
    return new NoSuchPage('error_page', `There is no page at ${url} (HTTP ${status}).`);
  if (status === 429)
    return new IbidError('rate_limited', `${host} has had too many requests (HTTP 429). Try again later.`);
  return new IbidError('error_page', `${host} answered with an error (HTTP ${status}).`);
}

/** One request with no cookies and no referrer. It stops at the size limit, or when the server falls silent. */
export async function download(url: string, options: RequestOptions = {}): Promise<Download> {
  const { signal, approveRedirect, accept, key, json } = options;
  const { host } = new URL(url);
  const stop = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const keepAlive = (): void => {
    clearTimeout(timer);
    timer = setTimeout(
      () => stop.abort(new IbidError('timeout', `${host} was silent for ${SILENCE_MS / 1000} seconds.`)),
      SILENCE_MS,
    );
  };
  try {
    keepAlive();
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      redirect: key ? 'error' : 'follow',
      headers: {
        ...(accept && { accept }),
        ...(key && { authorization: `Bearer ${key}` }),
        ...(json ? { 'content-type': 'application/json' } : {}),
      },
      ...(json ? { method: 'POST', body: JSON.stringify(json) } : {}),
    });
    if (response.redirected && new URL(response.url).host !== host) {
      clearTimeout(timer);
      await approveRedirect?.(url, response.url);
      keepAlive();
    }
    if (!response.ok) throw refusal(response.status, url);
    checkSize(url, Number(response.headers.get('content-length')));
    let size = 0;
    const parts: BlobPart[] = [];
    await response.body?.pipeTo(
      new WritableStream({
        write(chunk) {
          keepAlive();
          checkSize(url, (size += chunk.length));
          parts.push(chunk);
        },
      }),
    );
    return {
      url: response.url || url,
      type: response.headers.get('content-type')?.split(';')[0]!.trim().toLowerCase() ?? '',
      body: new Blob(parts),
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof IbidError) throw error;
    if (globalThis.navigator?.onLine === false)
      throw new IbidError('offline', `You are offline, so ${host} cannot be reached.`);
    // A browser tells a page nothing about why a request failed.
    throw new IbidError('unreachable', `${host} does not let other sites read it (CORS), or cannot be reached.`);
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

export async function downloadJson<Shape>(
  url: string,
  shape: z.ZodType<Shape>,
  options?: RequestOptions,
): Promise<Shape> {
  const text = await (await download(url, options)).body.text();
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw new IbidError('bad_reply', `${new URL(url).host} did not answer with JSON of the form that Ibid expects.`);
  }
}
