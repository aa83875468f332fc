import { hasModelInCache, MLCEngine } from '@mlc-ai/web-llm';
import { expose } from 'comlink';
import pLimit from 'p-limit';
import { IbidError, type Outcome, outcomeOf } from '../engine/errors';
import { embeddedModels, type EmbeddedStatus, recommendedModel } from '../engine/models/embedded';
import type { Completion, ModelRequest } from '../engine/models/transport';
import { completeWith, explainLoadFailure } from '../engine/models/webllm-call';

const engine = new MLCEngine();
const turn = pLimit(1);
let loaded: string | undefined;

async function status(): Promise<EmbeddedStatus> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter)
    return {
      unavailable:
        'This browser offers no WebGPU, which a model on this device needs. Use your own key, or a local server.',
      models: [],
    };
  const systemMemory = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  const device = {
    hasHalfPrecision: adapter.features.has('shader-f16'),
    memoryGigabytes: adapter.info.isFallbackAdapter
      ? 0
      : Math.min(systemMemory / 2, (adapter.limits.maxBufferSize / 2 ** 30) * 2),
  };
  const models = embeddedModels(device).map(async (model) => ({ ...model, cached: await hasModelInCache(model.id) }));
  return { recommended: recommendedModel(device).id, models: await Promise.all(models) };
}

const api = {
  status: (): Promise<Outcome<EmbeddedStatus>> => outcomeOf(status),
  complete: (
    model: string,
    request: Omit<ModelRequest, 'signal' | 'onText'>,
    onText: (piece: string) => void,
    onProgress: (fraction: number, text: string) => void,
  ): Promise<Outcome<Completion>> =>
    turn(outcomeOf<Completion>, async () => {
      if (loaded !== model) {
        loaded = undefined;
        engine.setInitProgressCallback(({ progress, text }) => onProgress(progress, text));
        await engine
          .reload(model)
          .catch((error: unknown) => Promise.reject<IbidError>(explainLoadFailure(model, error)));
        onProgress(1, '');
      }
      loaded = undefined;
      const completion = await completeWith(engine, request, (piece) => onText(piece));
      loaded = model;
      return completion;
    }),
};

export type WebLlmWorker = typeof api;

expose(api);
