import { proxy } from 'comlink';
import pLimit from 'p-limit';
import { IbidError } from '../../engine/errors';
import type { Extractor } from '../../engine/sources/extracted';
import type { ExtractWorker } from '../extract';
import { DisposableWorker } from './disposable-worker';

const RUNAWAY_MS = 5 * 60_000;
const IDLE_MS = 30_000;

const worker = new DisposableWorker<ExtractWorker>(
  () => new Worker(new URL('../extract.ts', import.meta.url), { type: 'module' }),
);
const turn = pLimit(1);
let timer: ReturnType<typeof setTimeout> | undefined;

function killAfter(ms: number, reason?: IbidError): void {
  clearTimeout(timer);
  timer = setTimeout(() => worker.kill(reason), ms);
}

/** One file at a time, so that killing a runaway one costs no other. Each sign of progress buys it more time. */
export const extractInWorker: Extractor = (file, { transcribe, ...options }, signal) =>
  turn(() => {
    const runaway = new IbidError(
      'timeout',
      `${options.name} took over ${RUNAWAY_MS / 60_000} minutes to read. It may be corrupt.`,
    );
    const keepAlive = (): void => killAfter(RUNAWAY_MS, runaway);
    keepAlive();
    return worker
      .call((api) => api.extract(file, options, proxy(keepAlive), transcribe && proxy(transcribe)), signal)
      .finally(() => killAfter(IDLE_MS));
  });
