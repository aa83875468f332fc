import { expose } from 'comlink';
import { type Outcome, outcomeOf } from '../engine/errors';
import { extract } from '../engine/sources/extract';
import type { Extracted, ExtractHooks, ExtractOptions } from '../engine/sources/extracted';

const api = {
  extract: (
    file: Blob,
    options: ExtractOptions,
    onProgress: ExtractHooks['onProgress'],
    transcribe: ExtractHooks['transcribe'],
  ): Promise<Outcome<Extracted>> => outcomeOf(() => extract(file, { ...options, onProgress, transcribe })),
};

export type ExtractWorker = typeof api;

expose(api);
