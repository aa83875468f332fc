/** The interface's only way to the engine. */
import { proxy, type Remote, wrap } from 'comlink';
import { createSignal } from 'solid-js';
import { IbidError, type Outcome, unwrap } from '../../engine/errors';
import type { Actor } from '../../engine/operations/operation';
import type { ArgumentsOf, OperationName, ResultOf } from '../../engine/operations/table';
import type { EngineWorker, WorkerNotice } from '../../workers/engine';

const listeners = new Set<(notice: WorkerNotice) => void>();
let running: { worker: Worker; api: Remote<EngineWorker>; ended: PromiseWithResolvers<never> } | undefined;
let opening: Promise<unknown> = Promise.resolve();

export function engine(): Remote<EngineWorker> {
  if (!running) {
    const worker = new Worker(new URL('../../workers/engine.ts', import.meta.url), { type: 'module' });
    running = { worker, api: wrap<EngineWorker>(worker), ended: Promise.withResolvers() };
    running.ended.promise.catch(() => undefined);
    const onError = (): void => endEngine('Ibid failed to start. Reload, in a current browser.', 'worker_failed');
    worker.addEventListener('error', onError);
    // Once it has started, an uncaught error leaves the worker running.
    void running.api
      .listen(proxy((notice: WorkerNotice) => listeners.forEach((listener) => listener(notice))))
      .then(() => worker.removeEventListener('error', onError));
  }
  return running.api;
}

/** Ends the worker, which lets go of the tab lock and the database. Calls in flight reject with `why`. */
export function endEngine(why: string, code: string = 'closed'): void {
  running?.worker.terminate();
  running?.ended.reject(new IbidError(code, why));
  running = undefined;
}

export async function result<T>(outcome: Promise<Outcome<T>>): Promise<T> {
  return unwrap(await Promise.race([outcome, running!.ended.promise]));
}

/** Calls made while a wiki opens wait for it. */
export function openInEngine(...args: Parameters<EngineWorker['open']>): Promise<void> {
  const opened = result(engine().open(...args));
  opening = opened.catch(() => undefined);
  return opened;
}

/** Aborting `signal` withdraws the call's request for approval, if it has one. */
export async function callAs(actor: Actor, name: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
  await opening;
  signal?.throwIfAborted();
  const [api, ticket] = [engine(), crypto.randomUUID()];
  signal?.addEventListener('abort', () => void api.giveUp(ticket));
  return result(api.call(name, args, actor, ticket));
}

export function call<Name extends OperationName>(name: Name, args: ArgumentsOf<Name>): Promise<ResultOf<Name>> {
  return callAs('user', name, args) as Promise<ResultOf<Name>>;
}

/** Returns the function that stops listening. */
export function onNotice(listener: (notice: WorkerNotice) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const BURST_MS = 80;

/** A signal that rises after notices of one type, at most once in a burst. */
export function noticeCount(type: WorkerNotice['type']): () => number {
  const [count, setCount] = createSignal(0);
  let timer: ReturnType<typeof setTimeout> | undefined;
  onNotice((notice) => {
    if (notice.type !== type) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      setCount((value) => value + 1);
    }, BURST_MS);
  });
  return count;
}
