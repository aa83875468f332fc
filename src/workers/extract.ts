import { expose } from 'comlink';
import { type Outcome, outcomeOf } from '../engine/errors';
import { extract } from '../engine/sources/extract';
import type { Extracted, ExtractOptions } from '../engine/sources/extracted';

const api = {
  extract: (file: Blob, options: ExtractOptions): Promise<Outcome<Extracted>> =>
    outcomeOf(() => extract(file, options)),
};

export type ExtractWorker = typeof api;

expose(api);
