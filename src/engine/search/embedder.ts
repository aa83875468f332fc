/** What turns text into vectors: a model on this device, or a server that the user chose. */
import { z } from 'zod';
import { IbidError } from '../errors';
import type { Models } from '../models/models';
import { redactCredentials } from '../text/secrets';
import { estimateTokens } from '../text/tokens';

export const embeddingChoice = z.discriminatedUnion('provider', [
  z.object({ provider: z.literal('none') }),
  z.object({ provider: z.literal('local') }),
  z.object({
    provider: z.literal('openai-compatible'),
    baseUrl: z.url({ protocol: /^https?$/ }),
    model: z.string().trim().min(1),
  }),
]);
export type EmbeddingChoice = z.infer<typeof embeddingChoice>;

/** The ONNX model, in a worker of its own. */
export interface LocalEmbedder {
  /** Its first call downloads the model, unless that is cached, and reports the share that has arrived. */
  embed(text: string, onDownload: (fraction: number) => void, signal: AbortSignal): Promise<ArrayLike<number>>;
  /** Deletes the download. */
  remove(): Promise<void>;
}

export interface Embedder {
  /** Vectors compare only if this is the same. */
  identity: string;
  embed(texts: string[], signal: AbortSignal): Promise<ArrayLike<number>[]>;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const TIMEOUT_MS = 120_000;
const reply = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

export function localEmbedder(model: LocalEmbedder, onDownload: (fraction: number) => void): Embedder {
  return {
    identity: 'all-MiniLM-L6-v2',
    async embed(texts, signal) {
      const vectors: ArrayLike<number>[] = [];
      // One at a time, so that a query waits for one passage at most.
      for (const text of texts) vectors.push(await model.embed(text, onDownload, signal));
      return vectors;
    },
  };
}

/** Calls are redacted, and count against the spending cap unless the server is on this device. */
export function remoteEmbedder(baseUrl: string, model: string, { settings, ledger }: Models): Embedder {
  const url = `${baseUrl.replace(/(\/embeddings)?\/*$/, '')}/embeddings`;
  const { host, hostname } = new URL(url);
  const failure = (cause: string): IbidError => new IbidError('embedding_failed', `${host} ${cause}`);
  return {
    identity: `${url} ${model}`,
    async embed(texts, signal) {
      const input = texts.map(redactCredentials);
      const key = await settings.keyFor(url);
      const cost = { inputTokens: estimateTokens(input.join('')), outputTokens: 0, dollars: null };
      const isMetered = !LOOPBACK.test(hostname);
      const release = isMetered ? ledger.reserve(cost, await settings.cap()) : undefined;
      const response = await fetch(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model, input }),
        redirect: 'error',
        signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
      })
        .catch(() => {
          throw failure('could not be reached. Check the address, and that the server allows this site (CORS).');
        })
        .finally(release);
      if (!response.ok) throw failure(`answered with status ${response.status}. Check the key and the model's name.`);
      if (isMetered) ledger.add('embed', model, cost);
      const data = reply.safeParse(await response.json().catch(() => undefined)).data?.data;
      if (data?.length !== texts.length) throw failure('did not return one vector for each text.');
      return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
    },
  };
}
