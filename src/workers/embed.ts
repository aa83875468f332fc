/** all-MiniLM-L6-v2 (Apache-2.0), on a graphics card where there is one and otherwise in WebAssembly. */
import { Tokenizer } from '@huggingface/tokenizers';
import { expose } from 'comlink';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import pLimit from 'p-limit';
import { IbidError, type Outcome, outcomeOf } from '../engine/errors';
import { cachedDownload } from './host/model-files';

interface Model {
  tokenizer: Tokenizer;
  session: InferenceSession;
  Tensor: typeof Tensor;
}

type OnDownload = (fraction: number) => void;

const REPOSITORY = 'https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main';
/** The length that the model was made for. */
const MAX_TOKENS = 256;

/** A software adapter is far slower than WebAssembly. */
async function hasGraphicsCard(): Promise<boolean> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<{ info: { isFallbackAdapter: boolean } } | null> } };
  return (await gpu?.requestAdapter())?.info.isFallbackAdapter === false;
}

/** WebGPU has no 8-bit matrix product, so it takes the full weights. The two give nearly the same vectors. */
async function start(provider: 'webgpu' | 'wasm', onDownload: OnDownload): Promise<Omit<Model, 'tokenizer'>> {
  const onGpu = provider === 'webgpu';
  const runtime = onGpu ? await import('onnxruntime-web/webgpu') : await import('onnxruntime-web/wasm');
  runtime.env.wasm.numThreads = 1;
  const weights = await cachedDownload(`${REPOSITORY}/onnx/${onGpu ? 'model' : 'model_quantized'}.onnx`, onDownload);
  const session = await runtime.InferenceSession.create(await weights.arrayBuffer(), {
    executionProviders: [provider],
  });
  return { session, Tensor: runtime.Tensor };
}

async function load(onDownload: OnDownload): Promise<Model> {
  const json = async (name: string): Promise<object> =>
    (await cachedDownload(`${REPOSITORY}/${name}.json`)).json() as Promise<object>;
  const tokenizer = new Tokenizer(await json('tokenizer'), await json('tokenizer_config'));
  const inWasm = (): ReturnType<typeof start> => start('wasm', onDownload);
  return { tokenizer, ...(await ((await hasGraphicsCard()) ? start('webgpu', onDownload).catch(inWasm) : inWasm())) };
}

/** The sum of the tokens' vectors, which points the same way as their mean. */
async function embed({ tokenizer, session, Tensor }: Model, text: string): Promise<Float32Array> {
  const { ids } = tokenizer.encode(text);
  if (ids.length > MAX_TOKENS) ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
  const input = (valueOf: (id: number) => number): Tensor =>
    new Tensor('int64', BigInt64Array.from(ids.map(valueOf), BigInt), [1, ids.length]);
  const output = await session.run({
    input_ids: input((id) => id),
    attention_mask: input(() => 1),
    token_type_ids: input(() => 0),
  });
  const states = output.last_hidden_state?.data;
  if (!(states instanceof Float32Array)) throw new IbidError('embedding_failed', 'The search model gave no vector.');
  const vector = new Float32Array(states.length / ids.length);
  for (let at = 0; at < states.length; at++) vector[at % vector.length]! += states[at]!;
  return vector;
}

const turn = pLimit(1);
let model: Model | undefined;

const api = {
  load: (onDownload: OnDownload): Promise<Outcome<void>> =>
    outcomeOf(() => turn(async () => void (model ??= await load(onDownload)))),
  embed: (text: string): Promise<Outcome<Float32Array>> => outcomeOf(() => turn(() => embed(model!, text))),
};

export type EmbedWorker = typeof api;

expose(api);
