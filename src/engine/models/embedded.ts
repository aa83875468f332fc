import type { Transport } from './transport';

export interface EmbeddedModel {
  id: string;
  name: string;
  downloadGigabytes: number;
  memoryGigabytes: number;
}

export interface Device {
  hasHalfPrecision: boolean;
  /** A guess at what the graphics adapter can hold: WebGPU does not say. */
  memoryGigabytes: number;
}

export interface EmbeddedStatus {
  /** Why no model can run here. */
  unavailable?: string;
  recommended?: string;
  models: (EmbeddedModel & { cached: boolean })[];
}

/** WebLLM, in a worker of its own. */
export interface Embedded {
  status(): Promise<EmbeddedStatus>;
  /** Its first call downloads the model, unless that is cached. */
  transport(model: string): Transport;
}

/** Memory is what WebLLM declares for each precision; the download is estimated from 4-bit weights. */
const CATALOGUE = [
  { size: '0.8B', download: 0.5, f16: 1.7, f32: 1.9 },
  { size: '2B', download: 1.1, f16: 2.3, f32: 2.6 },
  { size: '4B', download: 2.4, f16: 3.9, f32: 4.7 },
  { size: '9B', download: 5.1, f16: 6.5, f32: 7.6 },
];

/** Smallest first. Many half-precision builds do not declare that they need it, so the adapter decides. */
export function embeddedModels({ hasHalfPrecision }: Device): EmbeddedModel[] {
  const precision = hasHalfPrecision ? 'f16' : 'f32';
  return CATALOGUE.map((entry) => ({
    id: `Qwen3.5-${entry.size}-q4${precision}_1-MLC`,
    name: `Qwen3.5 ${entry.size}`,
    downloadGigabytes: entry.download,
    memoryGigabytes: entry[precision],
  }));
}

export function recommendedModel(device: Device): EmbeddedModel {
  const models = embeddedModels(device);
  return models.findLast((model) => model.memoryGigabytes <= device.memoryGigabytes) ?? models[0]!;
}
