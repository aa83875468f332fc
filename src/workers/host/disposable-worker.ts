import { type Remote, wrap } from 'comlink';
import { IbidError, type Outcome, unwrap } from '../../engine/errors';

/** A worker that starts on first use. Aborting a call kills it, and the next call starts another. */
export class DisposableWorker<Api> {
  private running?: { worker: Worker; api: Remote<Api>; death: PromiseWithResolvers<never> };

  constructor(private readonly start: () => Worker) {}

  async call<T>(work: (api: Remote<Api>) => Promise<Outcome<T>>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    const { api, death } = (this.running ??= this.spawn());
    const onAbort = (): void => this.kill(signal!.reason);
    signal?.addEventListener('abort', onAbort);
    try {
      return unwrap(await Promise.race([work(api), death.promise]));
    } finally {
      signal?.removeEventListener('abort', onAbort);
    }
  }

  /** Calls in flight reject with `reason`. */
  kill(reason?: unknown): void {
    this.running?.worker.terminate();
    this.running?.death.reject(reason);
    this.running = undefined;
  }

  private spawn(): NonNullable<typeof this.running> {
    const worker = this.start();
    worker.addEventListener('error', () =>
      this.kill(new IbidError('worker_failed', 'A part of Ibid failed to load. Go online and reload.')),
    );
    return { worker, api: wrap<Api>(worker), death: Promise.withResolvers<never>() };
  }
}
