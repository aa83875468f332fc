import { proxy } from 'comlink';
import type { Embedded } from '../../engine/models/embedded';
import type { Notice } from '../../engine/wiki';
import type { WebLlmWorker } from '../webllm';
import { DisposableWorker } from './disposable-worker';

export function embeddedInWorker(notify: (notice: Notice) => void): Embedded {
  const worker = new DisposableWorker<WebLlmWorker>(
    () => new Worker(new URL('../webllm.ts', import.meta.url), { type: 'module' }),
  );
  // Its script is large, so the worker stays only while a status is being read, or once it has been given a model.
  let users = 0;
  return {
    status() {
      users++;
      return worker.call((api) => api.status()).finally(() => --users === 0 && worker.kill());
    },
    transport:
      (model) =>
      ({ signal, onText, ...request }) => {
        users++;
        // A download that makes progress is a sign of life too.
        const onProgress = (fraction: number, text: string): void => {
          onText('');
          notify({ type: 'download', model, fraction, text });
        };
        return worker
          .call((api) => api.complete(model, request, proxy(onText), proxy(onProgress)), signal)
          .finally(() => notify({ type: 'download', model, fraction: 1, text: '' }));
      },
  };
}
