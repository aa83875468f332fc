import { proxy } from 'comlink';
import type { LocalEmbedder } from '../../engine/search/embedder';
import type { EmbedWorker } from '../embed';
import { DisposableWorker } from './disposable-worker';
import { MODEL_CACHE } from './model-files';

export function embedderInWorker(): LocalEmbedder {
  const worker = new DisposableWorker<EmbedWorker>(
    () => new Worker(new URL('../embed.ts', import.meta.url), { type: 'module' }),
  );
  let isLoaded = false;
  return {
    async embed(text, onDownload, signal) {
      try {
        if (!isLoaded) await worker.call((api) => api.load(proxy(onDownload)), signal);
        isLoaded = true;
        return await worker.call((api) => api.embed(text), signal);
      } catch (error) {
        isLoaded = false;
        throw error;
      }
    },
    async remove() {
      worker.kill();
      isLoaded = false;
      await caches.delete(MODEL_CACHE);
    },
  };
}
