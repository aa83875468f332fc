import { IbidError } from '../../engine/errors';

export const MODEL_CACHE = 'ibid-search-model';

/** A file that is fetched once, and comes from the browser's cache from then on. */
export async function cachedDownload(url: string, onProgress?: (fraction: number) => void): Promise<Response> {
  const cache = await caches.open(MODEL_CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const size = Number(response.headers.get('content-length')) || Infinity;
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output): void {
        onProgress?.(Math.min(0.99, (received += chunk.length) / size));
        output.enqueue(chunk);
      },
    });
    await cache.put(url, new Response(response.body!.pipeThrough(counter)));
  } catch (error) {
    const cause = `The search model could not be downloaded from ${new URL(url).host} (${(error as Error).message}).`;
    throw new IbidError('download_failed', `${cause} Go online and try again.`);
  }
  onProgress?.(1);
  return (await cache.match(url))!;
}
