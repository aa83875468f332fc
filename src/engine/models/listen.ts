import type { Connection } from './connection';
import type { Completion, ModelRequest } from './transport';

/** Each is given the whole reply so far, which starts again if the call is retried. */
export interface Listeners {
  onText?: (soFar: string) => void;
  /** True ends the call, as if the reply had been cut off there. */
  isEnough?: (soFar: string) => boolean;
}

/** Makes a call, and follows its reply as it arrives. */
export async function listenTo(
  connection: Connection,
  request: Omit<ModelRequest, 'onText'>,
  { onText, isEnough }: Listeners,
): Promise<Completion> {
  const enough = new AbortController();
  let soFar = '';
  const collect = (piece: string): void => {
    if (!piece || enough.signal.aborted) return;
    soFar += piece;
    onText?.(soFar);
    if (isEnough?.(soFar)) enough.abort();
  };
  const signal = AbortSignal.any([request.signal, enough.signal]);
  try {
    return await connection.send({ ...request, signal, onText: collect }, { onRetry: () => (soFar = '') });
  } catch (error) {
    request.signal.throwIfAborted();
    if (!enough.signal.aborted) throw error;
    return { text: soFar, finish: 'length' };
  }
}
